#!/bin/bash
# Ten fence halo exchanges of 4,096 ranks, under each preset. Takes about two minutes.
# shellcheck source=benchmarks/common.sh
. "$(dirname "$0")/common.sh"

for platform in torus:64x64 fattree:64x64; do
  for preset in message rdma; do
    measure_simulate --platform $platform --scenario fence --rma $preset --size 1KiB \
      --progress polling --compute 0 --set workload.exchanges=10
    report "fence on $platform, $preset, 1 KiB" "$rate messages/s"
  done
done
