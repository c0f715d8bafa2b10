#!/bin/bash
# What tracing a million messages costs: an all-to-all of 1,024 ranks, with no observer, with
# --explain, and with each kind of timeline. Needs GNU time.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
build=${BUILD:-$root/build}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# measure ALGORITHM ARGUMENTS...
measure() {
  command time --output=usage --format='%e %U %S %M' "$build/simulate" --platform fattree:32x32 \
    --scenario ialltoall --size 8 --progress polling --algorithm "$@" >/dev/null
  awk -v label="$*" '{ printf "%-32s %6.1f %6.1f %6d\n", label, $1, $2 + $3, $4 / 1024 }' usage
}

printf '%-32s %6s %6s %6s\n' '' wall CPU MiB
for algorithm in pairwise linear; do
  measure "$algorithm"
  measure "$algorithm" --explain
  measure "$algorithm" --timeline t.png
done
for format in svg html json paje; do
  measure pairwise --timeline "t.$format"
done
