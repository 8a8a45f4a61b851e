#!/bin/sh
# Usage: join-release.sh RELEASE LINUX_BUILD OTHER_BUILD...
#
# Each build is a machine's build/ folder. Fills RELEASE with the two jars for all their platforms, a
# wheel of the full one, the bill of materials and checksums. The builds' own wheels stay out: pip would
# prefer them, and a Mac would then send Linux executors a jar with no library for Linux.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
release=$1
shift
mkdir -p "$release"

join() {
  jar=$1
  shift
  for build; do
    set -- "$@" "$build/libs/$jar"
    shift
  done
  python3 "$root/gradle/join_jars.py" "$release/$jar" "$@"
}
join ferroblas.jar "$@"
join ferroblas-slim.jar "$@"

cp "$1/libs/ferroblas.cdx.json" "$release"
FERROBLAS_JAR=$(realpath "$release/ferroblas.jar") python3 -m pip wheel --quiet --no-deps --wheel-dir "$release" "$root"
cd "$release"
sha256sum ferroblas* >SHA256SUMS
