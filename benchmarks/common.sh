# shellcheck shell=bash
# What the benchmarks share. Source it. Set SIMULATE to measure another build.
# Needs GNU time (Debian: time).

set -euo pipefail
export LC_ALL=C

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
if [ -z "${SIMULATE:-}" ]; then
  "$root/simulate" --version >/dev/null
  SIMULATE=$root/build/simulate
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# calc EXPRESSION: its value, to four digits.
calc() {
  awk "BEGIN { printf \"%.4g\", $1 }"
}

# measure COMMAND...: runs it REPEATS times, with its standard output in $scratch/out. Sets `cpu` to
# the median CPU seconds of all its processes, and `mib` to the peak memory of the largest.
measure() {
  local TIMEFORMAT='%3U %3S' repeats=${REPEATS:-5} repeat
  for ((repeat = 0; repeat < repeats; repeat++)); do
    { time command time -f %M -o "$scratch/kib" "$@" >"$scratch/out" 2>"$scratch/err"; } 2>&1 ||
      { cat "$scratch/err" >&2 && exit 1; }
  done >"$scratch/cpu"
  cpu=$(awk '{ print $1 + $2 }' "$scratch/cpu" | sort -g | sed -n "$(((repeats + 1) / 2))p")
  mib=$(($(cat "$scratch/kib") / 1024))
}

# measure_simulate OPTIONS...: the same for `simulate`. Also sets `runs`, their `messages`, and
# the `rate` of messages per CPU second.
# shellcheck disable=SC2034
measure_simulate() {
  measure "$SIMULATE" --output - "$@"
  read -r runs messages < <(awk '/^ *"messages": / { runs++; sum += $2 }
                                 END { printf "%d %.0f\n", runs, sum }' "$scratch/out")
  rate=$(awk "BEGIN { printf \"%.0f\", $messages / $cpu }")
}

# measure_collective COLLECTIVE ALGORITHM SIZE OPTIONS...: one call, with no overlap run.
measure_collective() {
  measure_simulate --scenario "$1" --algorithm "$2" --size "$3" --progress polling --compute 0 \
    "${@:4}"
}

# report NAME [REMARK]: a line on the last measurement.
report() {
  printf '%-52s %8s s %6s MiB  %s\n' "$1" "$cpu" "$mib" "${2:-}"
}
