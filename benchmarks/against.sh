#!/bin/bash
# against.sh [COMMIT]: this build's speed and memory beside those of an earlier commit, which it
# builds. The two run in turn, so that the machine's load bears on both alike. The default is the
# first release. Takes about five minutes; BEFORE=PATH names a `simulate` that is built already.
# shellcheck source=benchmarks/common.sh
. "$(dirname "$0")/common.sh"

commit=${1:-420b4f0}
if [ -z "${BEFORE:-}" ]; then
  mkdir "$scratch/before"
  git -C "$root" archive "$commit" | tar -x -C "$scratch/before"
  "$scratch/before/simulate" --version >/dev/null
  BEFORE=$scratch/before/build/simulate
fi

median() {
  printf '%s\n' "$@" | sort -g | sed -n "$((($# + 1) / 2))p"
}

# compare NAME OPTIONS...
compare() {
  local before=() now=() before_mib turn
  for ((turn = 0; turn < ${REPEATS:-5}; turn++)); do
    REPEATS=1 measure "$BEFORE" "${@:2}"
    before+=("$cpu") before_mib=$mib
    REPEATS=1 measure "$SIMULATE" "${@:2}"
    now+=("$cpu")
  done
  local before_cpu
  before_cpu=$(median "${before[@]}") cpu=$(median "${now[@]}")
  report "$1" "$(calc "$before_cpu / $cpu") times the speed in $(calc "$mib / $before_mib") of the \
memory ($commit: $before_cpu s, $before_mib MiB)"
}

pure=(--progress polling --compute 0)
allreduce=(--scenario iallreduce --algorithm recursive-doubling --size 8 "${pure[@]}")

compare "ialltoall, pairwise, 8 B, fattree:32x32" \
  --platform fattree:32x32 --scenario ialltoall --algorithm pairwise --size 8 "${pure[@]}"
compare "fence, 1 KiB, ten exchanges, torus:64x64" --platform torus:64x64 --scenario fence \
  --size 1KiB --rma message --set workload.exchanges=10 "${pure[@]}"
compare "iallreduce, 8 B, loggops, 65,536 ranks" --network loggops -n 65536 "${allreduce[@]}"
compare "iallreduce, 8 B, torus:64x32x32" --platform torus:64x32x32 "${allreduce[@]}"
compare "ialltoall on fattree.xml, all runs" --platform fattree.xml --scenario ialltoall
