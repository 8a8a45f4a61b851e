#!/bin/sh
# Usage: run.sh JAVA_EXE ZIG
#
# Runs build/libs/ferroblas.jar in a Windows JVM under Wine: the doctor, and then the BLAS and the
# commonest of LAPACK against F2J.
set -eu
cd "$(dirname "$0")/../../.."
export WINEPREFIX="$PWD/build/wine" WINEDEBUG=-all
wineboot --init
"$2" cc -target x86_64-windows-gnu -shared tests/release/wine/bcryptprimitives.c -ladvapi32 \
  -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"

export FERROBLAS_STRICT=true FERROBLAS_TEST_JAVA="wine $1"
wine "$1" -Dferroblas.backend=openblas -jar build/libs/ferroblas.jar doctor
blas='gemm|gemv|symm|syrk|trsm|trmm|spr|dot|axpy|nrm2'
lapack='gesv|getri|ppsv|potrf|geqrf|gels|gelsd|syev|sygv|gesdd|geev'
routines="[sd]($blas|$lapack)"
tests/harness/try.sh "$routines" agreement builtin
tests/harness/try.sh "$routines" agreement openblas >build/wine.log 2>&1 || { cat build/wine.log; exit 1; }
cat build/wine.log
# A routine that the library seems to lack is served by other code, with only a warning.
! grep 'has no usable' build/wine.log
