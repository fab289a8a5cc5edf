!> Writes an evenly spaced grid.
module vtkhdf_image_file_type
  use, intrinsic :: iso_c_binding, only: c_int
  use, intrinsic :: iso_fortran_env, only: int32
  use fvtkhdf_bindings, only: c_write_grid, image
  use fvtkhdf_file_base, only: c_file_of, vtkhdf_grid_file, vtkhdf_version, &
    vtkhdf_point_data_handle, vtkhdf_cell_data_handle, vtkhdf_field_data_handle
  use vtkhdf_file_modes, only: VTKHDF_STATIC, VTKHDF_FIXED_MESH
  implicit none (type, external)
  private

  public :: VTKHDF_STATIC, VTKHDF_FIXED_MESH
  public :: vtkhdf_version
  public :: vtkhdf_point_data_handle, vtkhdf_cell_data_handle, vtkhdf_field_data_handle

  type, extends(vtkhdf_grid_file), public :: vtkhdf_image_file
  contains
    procedure, nopass :: file_type
    procedure :: write_mesh
  end type

contains

  pure integer(c_int) function file_type()
    file_type = image
  end function

  subroutine write_mesh(this, point_bounds, origin, spacing, direction)
    class(vtkhdf_image_file), intent(inout) :: this
    integer(int32), intent(in) :: point_bounds(3, 2)
    type(*), intent(in) :: origin(..), spacing(..)
    type(*), intent(in), optional :: direction(..)
    call c_write_grid(c_file_of(this), point_bounds, origin, spacing, direction)
  end subroutine
end module
