# shellcheck shell=bash
# Shared by the scripts in this folder: moves to the project root, and installs what is missing.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build_packages=(g++ gfortran cmake ninja-build pkgconf paraview paraview-dev python3-paraview
  python3-dev libhdf5-openmpi-dev openmpi-bin zlib1g-dev libisal-dev libdeflate-dev libgtest-dev
  libgmock-dev qttools5-dev qtxmlpatterns5-dev-tools)
run_packages=(xvfb xauth libgl1-mesa-dri libqt5svg5)
test_packages=(python3-h5py python3-pytest python3-pytest-timeout python3-cloudpickle
  python3-mpi4py ccache git iproute2 dpkg-dev file)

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
  # With relative paths, every checkout shares the cache.
  export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$PWD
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

# Stock VTK 9.7, which judges the files that we write.
judge=$cache/vtk-9.7
install_judge() {
  install_conda vtk-9.7 vtk=9.7.0 h5py
}

install_linters() {
  install_conda lint ruff=0.16 mypy=2.3 numpy=2.4
}
