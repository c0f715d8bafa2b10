# shellcheck shell=bash
# Bash completion for simulate. Commands, options and catalogues come from the command itself.

# _simulate_column COLUMN COMMAND...: one column of the table that the command prints.
_simulate_column() {
  "${@:2}" 2>/dev/null | awk -v column="$1" 'NR > 1 && /^[a-z]/ { print $column }' | sort -u
}

_simulate_options() {
  "$@" --help 2>/dev/null | sed -En 's/^  (-., )?(--[a-z-]+).*/\2/p'
}

# _simulate_words SIMULATE PREVIOUS_WORD CURRENT_WORD
_simulate_words() {
  local command=()
  [[ $COMP_CWORD -gt 1 && ${COMP_WORDS[1]} != -* ]] && command=("${COMP_WORDS[1]}")

  if [[ $3 == -* ]]; then
    _simulate_options "$1" "${command[@]}"
    return
  fi
  case $2 in
    --platform | platform) _simulate_column 1 "$1" list platforms ;;
    --scenario) _simulate_column 1 "$1" list scenarios ;;
    --algorithm | --baseline) _simulate_column 2 "$1" list algorithms; echo all auto ;;
    --set) _simulate_column 1 "$1" list settings | sed 's/$/=/' ;;
    --progress) echo polling thread offload ;;
    --network) echo fifo packet flow loggops ;;
    --library) echo mpich openmpi ;;
    --explore | --protocol) echo all ;;
    --metric) echo time goodput ;;
    --rma) echo message rdma ;;
    --check) echo memory calls off ;;
    --placement) echo block cyclic random ;;
    list) echo scenarios algorithms platforms settings rules ;;
    lesson) _simulate_column 1 "$1" lesson ;;
    "$1") "$1" --help 2>/dev/null | sed -En 's/^  simulate ([a-z]+).*/\1/p' ;;
  esac
}

_simulate() {
  local last=${2##*,} # of a list, only the last item is completed
  mapfile -t COMPREPLY < <(compgen -P "${2%"$last"}" -W "$(_simulate_words "$1" "$3" "$2")" -- "$last")
  case $3 in
    --platform | platform | --scenario | --algorithm | --placement | --protocol)
      compopt -o filenames 2>/dev/null
      mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
      ;;
    --set) compopt -o nospace 2>/dev/null ;;
  esac
  return 0
}

complete -o default -F _simulate simulate
