#!/bin/sh
# Usage: lay-out-stubs.sh LIBFERROBLAS_STANDINS_SO FOLDER NAME...
#
# Fills FOLDER with libraries like those in a toolkit's lib64/stubs. Each has the stand-in's functions,
# and all of them return 34, which is CUDA_ERROR_STUB_LIBRARY.
set -eu
source=$(nm --dynamic --defined-only "$1" | sed -n 's/.* T \(cu.*\)/int \1(void) { return 34; }/p')
folder=$2
shift 2
mkdir -p "$folder"
for name; do
  echo "$source" | cc -shared -fPIC -x c -o "$folder/$name" -
done
