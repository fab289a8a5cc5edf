! fVTKHDF's three modules of constants.

module vtkhdf_file_modes
  implicit none (type, external)
  private

  integer, parameter, public :: VTKHDF_STATIC = 0, VTKHDF_FIXED_MESH = 1, VTKHDF_MOVING_MESH = 2, &
    VTKHDF_DYNAMIC_MESH = 3
end module

module vtkhdf_vtk_cell_types
  use, intrinsic :: iso_fortran_env, only: int8
  implicit none (type, external)
  private

  integer(int8), parameter, public :: VTK_EMPTY_CELL = 0_int8
  integer(int8), parameter, public :: VTK_VERTEX = 1_int8
  integer(int8), parameter, public :: VTK_POLY_VERTEX = 2_int8
  integer(int8), parameter, public :: VTK_LINE = 3_int8
  integer(int8), parameter, public :: VTK_POLY_LINE = 4_int8
  integer(int8), parameter, public :: VTK_TRIANGLE = 5_int8
  integer(int8), parameter, public :: VTK_TRIANGLE_STRIP = 6_int8
  integer(int8), parameter, public :: VTK_POLYGON = 7_int8
  integer(int8), parameter, public :: VTK_PIXEL = 8_int8
  integer(int8), parameter, public :: VTK_QUAD = 9_int8
  integer(int8), parameter, public :: VTK_TETRA = 10_int8
  integer(int8), parameter, public :: VTK_VOXEL = 11_int8
  integer(int8), parameter, public :: VTK_HEXAHEDRON = 12_int8
  integer(int8), parameter, public :: VTK_WEDGE = 13_int8
  integer(int8), parameter, public :: VTK_PYRAMID = 14_int8
  integer(int8), parameter, public :: VTK_PENTAGONAL_PRISM = 15_int8
  integer(int8), parameter, public :: VTK_HEXAGONAL_PRISM = 16_int8
  integer(int8), parameter, public :: VTK_QUADRATIC_EDGE = 21_int8
  integer(int8), parameter, public :: VTK_QUADRATIC_TRIANGLE = 22_int8
  integer(int8), parameter, public :: VTK_QUADRATIC_QUAD = 23_int8
  integer(int8), parameter, public :: VTK_QUADRATIC_TETRA = 24_int8
  integer(int8), parameter, public :: VTK_QUADRATIC_HEXAHEDRON = 25_int8
  integer(int8), parameter, public :: VTK_QUADRATIC_WEDGE = 26_int8
  integer(int8), parameter, public :: VTK_QUADRATIC_PYRAMID = 27_int8
  integer(int8), parameter, public :: VTK_BIQUADRATIC_QUAD = 28_int8
  integer(int8), parameter, public :: VTK_TRIQUADRATIC_HEXAHEDRON = 29_int8
  integer(int8), parameter, public :: VTK_QUADRATIC_LINEAR_QUAD = 30_int8
  integer(int8), parameter, public :: VTK_QUADRATIC_LINEAR_WEDGE = 31_int8
  integer(int8), parameter, public :: VTK_BIQUADRATIC_QUADRATIC_WEDGE = 32_int8
  integer(int8), parameter, public :: VTK_BIQUADRATIC_QUADRATIC_HEXAHEDRON = 33_int8
  ! This is fVTKHDF's name for the code. To VTK it is the biquadratic triangle, of 7 points.
  integer(int8), parameter, public :: VTK_BIQUADRATIC_TRI_QUADRATIC_HEXAHEDRON = 34_int8
  integer(int8), parameter, public :: VTK_QUADRATIC_POLYGON = 36_int8
  integer(int8), parameter, public :: VTK_TRIQUADRATIC_PYRAMID = 37_int8
end module

!> The release of fVTKHDF whose interface these modules have.
module fvtkhdf_lib_info
  implicit none (type, external)
  private

  integer, parameter, public :: FVTKHDF_LIB_MAJOR = 0, FVTKHDF_LIB_MINOR = 8, FVTKHDF_LIB_PATCH = 0
  character(*), parameter, public :: FVTKHDF_LIB_VERSION = '0.8.0'
end module
