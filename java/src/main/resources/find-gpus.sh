#!/bin/sh
# A discovery script for Spark: prints this host's NVIDIA GPUs as {"name":"gpu","addresses":["0"]}.
# Name it in spark.executor.resource.gpu.discoveryScript, or in the worker's or driver's.
set -euf

# nvidia-smi lists every GPU, also those that CUDA_VISIBLE_DEVICES hides from this process.
if [ -n "${CUDA_VISIBLE_DEVICES+set}" ]; then
  listed=$CUDA_VISIBLE_DEVICES
  origin="CUDA_VISIBLE_DEVICES=$listed"
elif listed=$(nvidia-smi --query-gpu=index --format=csv,noheader); then
  origin=nvidia-smi
else
  echo "find-gpus.sh: nvidia-smi failed. Install NVIDIA's driver, or set CUDA_VISIBLE_DEVICES. $listed" >&2
  exit 1
fi

addresses=
for address in $(echo "$listed" | tr ',' ' '); do
  # CUDA ignores the list from its first entry that is no number and no UUID, such as -1.
  echo "$address" | grep -Eqx '[0-9]+|(GPU|MIG)-[-/0-9A-Za-z]+' || break
  addresses="$addresses${addresses:+,}\"$address\""
done

if [ -z "$addresses" ]; then
  echo "find-gpus.sh: $origin lists no GPU" >&2
  exit 1
fi
printf '{"name":"gpu","addresses":[%s]}\n' "$addresses"
