#!/usr/bin/env bash
# What it costs to complete many requests by a loop of one call over their whole array.
# shellcheck source=benchmarks/common.sh
source "$(dirname "$0")/common.sh"

"$(dirname "$SIMULATE")/simulate-cc" -O2 "$root/benchmarks/requests.c" -o "$scratch/requests"

for call in waitall testall waitany waitsome testany testsome; do
  for count in 1000 10000 100000; do
    measure_simulate --platform star:2 --scenario "$scratch/requests" -- "$call" "$count"
    report "$call, $count requests"
  done
done
