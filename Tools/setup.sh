# shellcheck shell=bash
# Shared by the scripts in this folder: moves to the project root, and installs what is missing.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build_packages=(g++ gfortran cmake ninja-build pkgconf paraview paraview-dev python3-paraview
  python3-dev libhdf5-openmpi-dev openmpi-bin zlib1g-dev libisal-dev libdeflate-dev libgtest-dev
  libgmock-dev qttools5-dev qtxmlpatterns5-dev-tools)
run_packages=(xvfb xauth libgl1-mesa-dri libqt5svg5)
test_packages=(python3-h5py python3-pytest python3-pytest-timeout python3-cloudpickle
  python3-mpi4py ccache git iproute2 dpkg-dev file make)
conda_packages=(paraview=5.11.0 xorg-libxcursor cli11 nlohmann_json eigen utfcpp cmake
  ninja make pkg-config cxx-compiler fortran-compiler isa-l libdeflate gtest gmock h5py pytest
  pytest-timeout cloudpickle binutils)

is_installed() {
  [[ $(dpkg-query -Wf '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# Debian's ParaView has MPI, so it is taken wherever it can be had.
if [[ -z ${SIMHDF_STACK:-} ]]; then
  export SIMHDF_STACK=conda
  if grep -qsx ID=debian /etc/os-release &&
    { ((EUID == 0)) || is_installed paraview-dev || id -nG | grep -qw sudo; }; then
    SIMHDF_STACK=debian
  fi
fi

# Installs those of the given Debian packages that are missing. The conda stack comes whole.
install_packages() {
  local package missing=() sudo=()
  [[ $SIMHDF_STACK == debian ]] || return 0
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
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

if [[ $SIMHDF_STACK == conda ]]; then
  install_conda paraview-5.11 "${conda_packages[@]}" >&2 || {
    echo "Without Debian's packages, SimHDF needs micromamba, mamba or conda" >&2
    exit 1
  }
  # That ParaView counts on the system's libGL. conda-forge's own works with it, but asks for a newer
  # X11 than it allows, and so comes from an environment of its own.
  if [[ ! -e $cache/paraview-5.11/lib/libGL.so.1 ]]; then
    install_conda opengl libgl-devel >&2
    cp -a "$cache"/opengl/include/{GL,KHR} "$cache/paraview-5.11/include"
    cp -a "$cache"/opengl/lib/libGL{X,}.so* "$cache/paraview-5.11/lib"
  fi
  export CONDA_PREFIX=$cache/paraview-5.11 PATH=$cache/paraview-5.11/bin:$PATH
fi
