#!/bin/sh
# Runs every check in this folder on the machine's GPUs, the most telling first. It needs no network
# and no JDK. The exit status is 0 only if each step ran to its end, on a GPU, with right results.
set -u
usage='Usage: run.sh [--seconds 480] [--require cuda,nvblas,opencl]

  --seconds  The time for all steps together. One that is cut short or not reached has failed
  --require  Backends that must be here. Otherwise an absent one is named and left out'
here=$(cd "$(dirname "$0")" && pwd)
budget=480 required=

refuse() {
  printf 'run.sh: %s\n\n%s\n' "$1" "$usage" >&2
  exit 2
}

while [ $# -gt 0 ]; do
  case $1 in
    --help | -h) echo "$usage" && exit ;;
    --seconds) budget=${2:-} ;;
    --require) required=$(echo "${2:-}" | tr '[:upper:],' '[:lower:] ') ;;
    *) refuse "there is no option $1" ;;
  esac
  [ $# -gt 1 ] || refuse "$1 needs a value"
  shift 2
done
case $budget in '' | 0* | *[!0-9]*) refuse "--seconds cannot be \`$budget\`" ;; esac
case $required in *[!a-z\ ]*) refuse "--require cannot be \`$required\`" ;; esac

# The clock counts whole seconds, and the summary comes after the last step.
deadline=$(($(date +%s) + budget - 1))
log=$(mktemp) || exit
summary='' failed='' running=''
trap 'rm -f "$log"' EXIT
trap '[ -z "$running" ] || kill -s KILL -- "-$running"; exit 1' HUP INT TERM

# Usage: note NAME VERDICT
note() {
  summary=$(printf '%s\n  %-22s %s' "$summary" "$1" "$2")
  case $2 in passed* | absent*) ;; *) failed="$failed${failed:+, }$1" ;; esac
}

# Usage: step NAME COMMAND...
step() {
  name=$1 started=$(date +%s)
  shift
  : >"$log"
  # Half the time at most, so that one hang does not cost all the other steps.
  limit=$((deadline - started < budget / 2 ? deadline - started : budget / 2))
  if [ "$limit" -le 0 ]; then
    note "$name" 'NOT RUN: the time was up'
    return
  fi
  printf '\n#### %s\n' "$name"
  # timeout leads a process group and kills all of it, so a JVM's children end too.
  timeout --signal KILL "$limit" "$@" >"$log" 2>&1 &
  running=$!
  wait "$running" 2>/dev/null
  status=$? running='' took=$(($(date +%s) - started))
  cat "$log"
  if [ "$status" = 0 ]; then
    note "$name" "passed in $took s"
  elif [ "$took" -ge "$limit" ]; then
    note "$name" "CUT SHORT after $took s"
  else
    note "$name" "FAILED with status $status"
  fi
}

# Usage: sweep BACKEND SWEEP...
sweep() {
  backend=$1
  shift
  for which; do
    step "$backend $which" "$here/jre/bin/java" -cp "$here/ferroblas.jar:$here/lib/*" \
      -Dferroblas.test.model="$here/model.json" \
      -Dferroblas.test.oracle="$here/oracle:$(ls "$here"/lib/arpack_combined_all-*.jar)" \
      dev.ferroblas.tests.gpu.Sweeps "$backend" "$which"
  done
}

# Usage: time_backend BACKEND SECONDS
time_backend() {
  step "$1 timing" "$here/gpu-check" --backends "$1" --timing $(($2 + 1))
}

is_present() {
  case " $present " in *" $1 "*) ;; *) return 1 ;; esac
}

step gpu-check "$here/gpu-check" --timing 0
absent=$(sed -n '/^== /h; /^Not checked/{g; s/[= ]//gp;}' "$log")
present=$(sed -n 's/^== \(.*\) ==$/\1/p' "$log" | grep -v -x -F -e "${absent:-none}" | tr '\n' ' ')
devices=$(sed -n 's/^devices: /  /p' "$log")
for backend in $required; do
  is_present "$backend" || note "$backend" 'NOT CHECKED, though required'
done
for backend in $absent; do
  note "$backend" 'absent, so not checked'
done

if is_present cuda; then
  sweep cuda large agreement
  time_backend cuda $((budget / 5))
  sweep cuda tiles threads edges differential fuzz
fi
# NVBLAS keeps small calls on the CPU, so the other sweeps would say nothing of the GPU.
if is_present nvblas; then sweep nvblas large; fi
if is_present opencl; then sweep opencl large agreement tiles edges; fi
for backend in nvblas opencl; do
  if is_present $backend; then time_backend $backend $((budget / 24)); fi
done

printf '\n#### Summary\nDevices:\n%s\nSteps:%s\n' "${devices:-  none}" "$summary"
if [ -n "$failed" ]; then
  echo "FAILED: $failed"
  exit 1
fi
echo "PASSED: ${present% }"
