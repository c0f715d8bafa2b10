#!/bin/bash
# Messages simulated per CPU second in a fence halo exchange of 4,096 ranks, under each preset.
# The CPU time is the whole process's, with loading the platform and making the window.
# Prints the best of three runs.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
build=${BUILD:-$root/build}
result=$(mktemp --suffix .json)
trap 'rm -f "$result"' EXIT

# measure PLATFORM PRESET
measure() {
  local TIMEFORMAT='%U %S' seconds messages
  seconds=$(for _ in 1 2 3; do
    { time "$build/simulate" --platform "$1" --scenario fence --rma "$2" --size 1KiB \
      --progress polling --compute 0 --set workload.exchanges=10 --output "$result" >/dev/null; } 2>&1
  done | awk '{ print $1 + $2 }' | sort -n | sed -n 1p)
  messages=$(sed -n 's/.*"messages" *: *\([0-9]*\).*/\1/p' "$result")
  awk -v label="$1 $2" -v seconds="$seconds" -v messages="$messages" \
    'BEGIN { printf "%-24s %9d %6.2f %10d\n", label, messages, seconds, messages / seconds }'
}

printf '%-24s %9s %6s %10s\n' '' messages CPU 'per second'
for platform in torus:64x64 fattree:64x64; do
  measure "$platform" message
  measure "$platform" rdma
done
