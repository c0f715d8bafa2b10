#!/usr/bin/env bash
# What the checker costs: CPU time against --check off, and memory against the number of epochs.
# shellcheck source=benchmarks/common.sh
source "$(dirname "$0")/common.sh"

"$(dirname "$SIMULATE")/simulate-cc" -O0 "$root/benchmarks/stencil.c" -o "$scratch/plain"
"$(dirname "$SIMULATE")/simulate-cc" -O0 --check-memory "$root/benchmarks/stencil.c" \
  -o "$scratch/watched"

# against_off NAME LEVEL SCENARIO CHECKED_SCENARIO OPTIONS...
against_off() {
  local off
  measure_simulate --check off --scenario "$3" "${@:5}"
  off=$cpu
  measure_simulate --check "$2" --scenario "$4" "${@:5}"
  report "$1, $2" "$(calc "$cpu / $off") times off"
}

stencil=("$scratch/plain" "$scratch/watched")
for scenario in fence pscw lock lock-contention hashtable; do
  against_off "$scenario, 1,024 ranks" calls "$scenario" "$scenario" --platform torus:32x32 \
    --rma message --progress polling --size 1KiB --compute 0 --set workload.exchanges=16
done
against_off "stencil of 4 x 4, 64 ranks" calls "$scratch/plain" "$scratch/plain" \
  --platform torus:8x8 -- 4 500
against_off "stencil of 512 x 512, 4 ranks" memory "${stencil[@]}" --platform star:4 -- 512 100
against_off "stencil of 64 x 64, 1,024 ranks" memory "${stencil[@]}" --platform torus:32x32 \
  -- 64 20

for epochs in 1000 100000; do
  measure_simulate --platform star:4 --check memory --scenario "$scratch/watched" -- 4 "$epochs"
  report "stencil, $epochs epochs, memory"
done
