# shellcheck shell=bash
# Shared by the scripts in this folder: moves to the project root, and installs what is missing.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Installs those of the given Debian packages that are not installed yet.
install_packages() {
  local package missing=() sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing ${missing[*]}"
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

if command -v ccache >/dev/null; then
  export CMAKE_CXX_COMPILER_LAUNCHER=ccache
fi

cache=${XDG_CACHE_HOME:-$HOME/.cache}/simhdf

# Makes the environment $cache/NAME from conda-forge packages, unless it is there already.
# Fails if there is no conda of any kind. Usage: install_conda NAME PACKAGE...
install_conda() {
  local prefix=$cache/$1 conda
  shift
  [[ -f $prefix/.complete ]] && return
  conda=$(type -P micromamba mamba conda | head -n 1) || [[ $conda ]] || return
  echo "Installing $* in $prefix"
  rm -rf "$prefix"
  "$conda" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
    "$@" >/dev/null && touch "$prefix/.complete"
}
