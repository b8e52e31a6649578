# shellcheck shell=bash
# Finds out which Debian packages are missing, and installs them where that is possible.
# A package counts as present when what it provides is found, whoever installed it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

say() { printf 'layoutbench: %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }

# Prints those of the given packages whose programs or files are not found.
missing_tools() {
  local package
  for package; do
    case $package in
      g++) [[ -n ${CXX:-} ]] || have c++ || have g++ ;;
      ninja-build) have ninja || have make ;;
      libbenchmark-tools) [[ -f /usr/share/benchmark/compare.py ]] ;;
      libclang-rt-22-dev) [[ -d /usr/lib/llvm-22/lib/clang/22/include/sanitizer ]] ;;
      python3-venv) python3 -c 'import ensurepip' 2>/dev/null ;;
      *) have "$package" ;;
    esac || echo "$package"
  done
}

# Prints those of the given -dev packages that CMake does not find. Needs CMake and a compiler.
missing_libraries() {
  local scratch status=0
  scratch=$(mktemp -d)
  if CMAKE_GENERATOR=$(generator) cmake -S "$root/scripts/lib/probe" -B "$scratch" \
    -DPACKAGES="$*" >"$scratch/log" 2>&1; then
    cat "$scratch/missing"
  else
    cat "$scratch/log" >&2
    status=2
  fi
  rm -rf "$scratch"
  return "$status"
}

generator() {
  if have ninja; then echo "${CMAKE_GENERATOR:-Ninja}"; else echo "${CMAKE_GENERATOR:-Unix Makefiles}"; fi
}

apt_install() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300
    -o Acquire::Retries=1 -o Acquire::http::Timeout=20)
  have apt-get || return 1
  if ((EUID != 0)); then
    have sudo && { [[ -t 0 ]] || sudo -n true 2>/dev/null; } || return 1
    apt=(sudo "${apt[@]}")
  fi
  say "installing missing Debian packages: $*"
  # One unreachable source fails the update, though the others may hold all that we need.
  "${apt[@]}" update >&2 </dev/null || true
  "${apt[@]}" install -y --no-install-recommends "$@" >&2 </dev/null
}

# need tools|libraries PACKAGE...: installs the missing ones, or names them and exits with 2.
need() {
  local missing
  missing=$("missing_$1" "${@:2}" | xargs) || exit 2
  # shellcheck disable=SC2086 # one word per package
  [[ -z $missing ]] || apt_install $missing || {
    say "these packages are missing and could not be installed: $missing"
    say "on Debian or Ubuntu: sudo apt-get install $missing"
    say "without root: conda env create -f $root/environment.yml && conda activate layoutbench"
    exit 2
  }
}

# want tools|libraries PACKAGE...: the same for optional packages, so it goes on without them.
want() {
  local missing
  missing=$("missing_$1" "${@:2}" | xargs) || exit 2
  # shellcheck disable=SC2086 # one word per package
  [[ -z $missing ]] || apt_install $missing || say "going on without the optional $missing"
}
