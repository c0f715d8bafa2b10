#!/bin/bash
# Our CPU time beside that of SimGrid's SMPI, for all-to-alls of 64-byte blocks on one fat tree of
# 256 hosts. Takes about two minutes.
# shellcheck source=benchmarks/common.sh
. "$(dirname "$0")/common.sh"

platform=$scratch/fattree.xml
"$SIMULATE" platform fattree:16x16 --output "$platform"
smpicc -O2 -o "$scratch/alltoall" "$root/benchmarks/alltoall.c"

# compare ALGORITHM RANKS SMPIRUN-ARGUMENTS...
compare() {
  measure smpirun -np "$2" -platform "$platform" --cfg=smpi/simulate-computation:no "${@:3}"
  report "SMPI, $1, $2 ranks"
  local theirs=$cpu
  measure_collective ialltoall "$1" 64 --platform "$platform" -n "$2"
  report "Fencepost, $1, $2 ranks" "$(calc "$theirs / $cpu") times less"
}

cd "$scratch"
compare linear 128 ./alltoall
# SMPI lets only its blocking all-to-all choose an algorithm.
compare pairwise 256 --cfg=smpi/alltoall:pair ./alltoall blocking
