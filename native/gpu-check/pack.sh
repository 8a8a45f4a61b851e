#!/bin/sh
# Usage: pack.sh PROGRAM OUTPUT
#
# Appends the jar's OpenBLAS to the gpu-check that cargo built, so that one file is all it needs.
set -eu
root=$(dirname "$0")/../..
requirement=$root/gradle/openblas.txt
version=$(sed -n 's/^[a-z0-9-]*==\([0-9.]*\).*/\1/p' "$requirement")
wheel=${FERROBLAS_TOOLS:-$root/.tools}/scipy-openblas32-$version-$(uname -m)
if [ ! -e "$wheel/.complete" ]; then
  python3 -m pip install --quiet --no-deps --no-compile --upgrade --only-binary=:all: \
    --require-hashes --requirement "$requirement" --target "$wheel"
  touch "$wheel/.complete"
fi
library=$wheel/scipy_openblas32/lib/libscipy_openblas.so

mkdir -p "$(dirname "$2")"
rm -f "$2"
{
  cat "$1" "$library"
  printf 'OPENBLAS%016d' "$(wc -c <"$library")"
} >"$2"
chmod +x "$2"
