#!/bin/sh
# Runs the spec-driven tests of a few routines without Gradle; see RECIPES.md.
set -eu
cd "$(dirname "$0")/../.."
[ $# -gt 0 ] || { echo "usage: $0 PATTERN [f2j|agreement|refusal|fuzz|differential [BACKEND [-Dname=value...]]]" >&2; exit 2; }
tools=${FERROBLAS_TOOLS:-$PWD/.tools}
libraries=$tools/test-libraries
jar=${FERROBLAS_JAR:-${FERROBLAS_PREBUILT:-build/libs}/ferroblas.jar}
sources=tests/harness/src/main/java/dev/ferroblas/tests
out=build/try
case ${FERROBLAS_TEST_JAVA:-} in *.exe) between=';' ;; *) between=: ;; esac

[ -d "$libraries" ] || gradle/run.sh -q :tests:harness:testLibraries
mkdir -p $out/classes $out/oracle
"${FERROBLAS_PREBUILT:-target/release}/ferroblas-codegen" model spec $out/model.json
if [ ! -f $out/compiled ] || [ -n "$(find $sources -newer $out/compiled)" ]; then
  rm -rf $out/compiled $out/classes/dev
  [ -d $out/oracle/org ] || javac -d $out/oracle tests/harness/src/oracle/java/org/netlib/err/Xerbla.java
  javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -proc:none -d $out/classes -cp "$jar:$libraries/*" \
    -sourcepath tests/harness/src/main/java $sources/sweep/Supervisor.java $sources/recipes/*.java \
    $sources/differential/Differential.java
  touch $out/compiled
fi
if [ "${2:-}" = differential ]; then
  pattern=$1 backend=${3:-auto}
  shift $(($# < 3 ? $# : 3))
  set -- -XX:-DontCompileHugeMethods -Dferroblas.backend="$backend" "$@" \
    dev.ferroblas.tests.differential.Differential "$pattern"
else
  set -- dev.ferroblas.tests.sweep.Supervisor "$@"
fi
# shellcheck disable=SC2086 # the command may have several words
exec ${FERROBLAS_TEST_JAVA:-java} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC \
  -cp "$out/classes$between$jar$between$libraries/*" \
  -Dferroblas.test.model=$out/model.json \
  -Dferroblas.test.oracle="$out/oracle$between$libraries/arpack_combined_all-0.1.jar" \
  -Dferroblas.test.reference="$tools/reference/liblapack.so.3" \
  "$@"
