#!/bin/bash
# How long a user's program takes from source to result, and to start many ranks.
# Prints the best of three runs, in seconds.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
build=${BUILD:-$root/build}
source=$root/tests/programs/running/hello.c
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# measure LABEL ARGUMENTS...
measure() {
  local TIMEFORMAT='%R %U %S'
  for _ in 1 2 3; do
    { time "$build/simulate" "${@:2}" >/dev/null 2>&1; } 2>&1
  done | sort -n | awk -v label="$1" 'NR == 1 { printf "%-34s %6.2f %6.2f\n", label, $1, $2 + $3 }'
}

"$build/simulate-cc" "$source" -o "$scratch/hello"
printf '%-34s %6s %6s\n' '' wall CPU
measure 'source to result, 16 ranks' --platform torus.xml --scenario "$source" -n 16
measure 'built program, 1,024 ranks' --platform torus:16x8x8 --scenario "$scratch/hello"
measure 'built program, 4,096 ranks' --platform torus:16x16x16 --scenario "$scratch/hello"
measure 'source to result, 4,096 ranks' --platform torus:16x16x16 --scenario "$source"
