#!/bin/sh
# Usage: lay-out.sh LIBFERROBLAS_STANDINS_SO FOLDER [NAME...]
#
# Fills FOLDER with libraries of NVIDIA's names, by default the driver and CUDA 13's. Each is empty
# but for its soname and its need of the stand-in, so all of them share one simulated machine.
set -eu
standin=$(realpath "$1")
folder=$2
shift 2
[ $# -gt 0 ] || set -- libcuda.so.1 libcublas.so.13 libcusolver.so.12 libnvblas.so.13
mkdir -p "$folder"
for name; do
  cc -shared -nostdlib -o "$folder/$name" -Wl,-soname,"$name" -Wl,--no-as-needed "$standin"
done
