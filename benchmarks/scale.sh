#!/bin/bash
# The largest runs. Takes about five minutes, and needs 8 GiB.
# shellcheck source=benchmarks/common.sh
. "$(dirname "$0")/common.sh"

for shape in torus:16x16x16 torus:64x32x32; do
  measure_collective iallreduce recursive-doubling 1KiB --platform $shape
  report "iallreduce, recursive-doubling, $shape" "$(calc "1e6 / $rate") us a message"
done

measure_collective iallreduce recursive-doubling 8 --platform torus:128x128x64
report "iallreduce, recursive-doubling, torus:128x128x64" "$rate messages/s"

for ranks in 65536 1048576; do
  measure_collective iallreduce recursive-doubling 8 --network loggops -n $ranks
  report "iallreduce, recursive-doubling, loggops, $ranks" "$rate messages/s"
done

for size in 8MiB 512MiB; do
  measure_collective iallreduce swing $size --platform torus:64x64 --no-data
  report "iallreduce, swing, torus:64x64, $size, --no-data" "$messages messages"
done
