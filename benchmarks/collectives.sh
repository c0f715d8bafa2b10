#!/bin/bash
# The cost of everyday runs of collectives. Takes about a minute.
# shellcheck source=benchmarks/common.sh
. "$(dirname "$0")/common.sh"

measure_simulate --platform fattree.xml --scenario ialltoall
report "ialltoall on fattree.xml, $runs runs" "$(calc "$cpu / $runs") s a run"

for algorithm in pairwise linear; do
  measure_collective ialltoall $algorithm 64 --platform fattree:32x32
  report "ialltoall, $algorithm, 1024 ranks, 64 B" "$rate messages/s"
done

measure_collective iallreduce recursive-doubling 8KiB --platform fattree:16x16
report "iallreduce, recursive-doubling, 256 ranks, 8 KiB"

measure_simulate --platform star:2 --scenario ibarrier --algorithm auto --progress polling \
  --seed 1..2000
report "a sweep of $runs tiny runs" "$(calc "1000 * $cpu / $runs") ms a run"
