# shellcheck shell=bash
# Installs what is missing and builds what is stale, for ./simulate, tests/run and .ci/run.
# They set $root to the checkout. Nothing here reads standard input or writes standard output.

: "${root:?}"
build=$root/build
# As old as the start of the last good build. It holds $root, to tell when the checkout has moved.
stamp=$build/product.stamp

say() {
  printf 'fencepost: %s\n' "$*" >&2
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# A sudo that is refused gets reported to a cluster's administrators, so ask only if it may succeed.
may_install() {
  command -v apt-get >/dev/null || return
  ((EUID == 0)) && return
  command -v sudo >/dev/null &&
    { [[ " $(id -nG) " =~ \ (sudo|wheel|admin)\  ]] || sudo -n -l </dev/null &>/dev/null; }
}

# install_packages LIST...: the lists are in tools/packages. What cannot be installed is named, and
# the build is tried anyway, since it may be there in another form.
install_packages() {
  local list package state wanted=() missing=()
  local -A states=()
  for list; do
    mapfile -t -O "${#wanted[@]}" wanted < <(grep -o '^[^# ]\+' "$root/tools/packages/$list.txt")
  done

  while read -r package state; do
    [[ $state == installed ]] && states[$package]=$state
  done < <(dpkg-query --show --showformat '${Package} ${db:Status-Status}\n' "${wanted[@]}" 2>/dev/null)
  for package in "${wanted[@]}"; do
    [[ ${states[$package]-} ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ! may_install; then
    [[ -f $stamp ]] || say "cannot install packages here (see docs/install.md); the build needs" \
      "these or their equivalents: ${missing[*]}"
    return 0
  fi

  say "installing ${missing[*]}"
  local apt=(as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  "${apt[@]}" update </dev/null >&2 || true
  "${apt[@]}" install --no-install-recommends "${missing[@]}" </dev/null >/dev/null ||
    say "could not install them; as root, run: apt-get install ${missing[*]}"
}

# A folder is newer when a file in it has come or gone. This takes a tenth of the time that asking
# the build system does, and writes nothing.
is_up_to_date() {
  [[ -x $build/simulate && -x $build/simulate-cc && -f $stamp && $(<"$stamp") == "$root" ]] &&
    [[ -z $(cd "$root" && find CMakeLists.txt cmake include scenarios sim tools \
      -newer "$stamp" -print -quit) ]]
}

# Says nothing unless something is compiled, and counts the steps on a terminal.
show_progress() {
  local line started=
  while IFS= read -r line; do
    [[ $line =~ ^(\[[^]]*\])\ (Building|Linking) ]] || continue
    [[ $started ]] || say "building $1 in $build"
    started=yes
    [[ -t 2 ]] && printf '%s\r' "${BASH_REMATCH[1]}" >&2
  done
  [[ $started && -t 2 ]] && printf '\033[K' >&2
  return 0
}

fail_with_log() {
  grep -Ev '^(\[[^]]*\] |-- |: && )' "$build/build.log" | tail -n 40 >&2
  say "the build failed; $build/build.log has the details"
  exit 2
}

configure() {
  local cache=$build/CMakeCache.txt
  if [[ -f $build/build.ninja || -f $build/Makefile ]] &&
    [[ $(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$cache" 2>/dev/null) -ef $root ]]; then
    return
  fi
  cmake -S "$root" --preset release --fresh </dev/null >"$build/build.log" 2>&1 || fail_with_log
}

# build_target TARGET DESCRIPTION
build_target() {
  cmake --build "$build" --parallel "$(nproc)" --target "$1" </dev/null 2>&1 |
    tee "$build/build.log" | show_progress "$2"
  ((PIPESTATUS[0] == 0)) || fail_with_log
}

build_product() {
  printf '%s\n' "$root" >"$stamp.new"
  configure
  build_target simulate "the simulator"
  mv "$stamp.new" "$stamp"
}

# exclusively COMMAND...: one at a time in this checkout, and without the variables of a user's
# build, whose CC may well be ./simulate-cc.
exclusively() (
  unset CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS MAKEFLAGS MFLAGS
  mkdir -p "$build" && exec 9>"$build/bootstrap.lock" && flock 9 || exit 2
  "$@"
)
