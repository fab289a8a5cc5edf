!> Writes a grid with straight axes.
module vtkhdf_rectilinear_file_type
  use, intrinsic :: iso_c_binding, only: c_int
  use, intrinsic :: iso_fortran_env, only: int32
  use fvtkhdf_bindings, only: c_write_axes, c_write_grid, rectilinear
  use fvtkhdf_file_base, only: c_file_of, vtkhdf_grid_file, vtkhdf_version, &
    vtkhdf_point_data_handle, vtkhdf_cell_data_handle, vtkhdf_field_data_handle
  use vtkhdf_file_modes, only: VTKHDF_STATIC, VTKHDF_FIXED_MESH, VTKHDF_MOVING_MESH
  implicit none (type, external)
  private

  public :: VTKHDF_STATIC, VTKHDF_FIXED_MESH, VTKHDF_MOVING_MESH
  public :: vtkhdf_version
  public :: vtkhdf_point_data_handle, vtkhdf_cell_data_handle, vtkhdf_field_data_handle

  type, extends(vtkhdf_grid_file), public :: vtkhdf_rectilinear_file
  contains
    procedure, nopass :: file_type
    procedure, private :: write_bounds, write_bounds_and_axes
    generic :: write_mesh => write_bounds, write_bounds_and_axes
    procedure :: write_mesh_geometry
  end type

contains

  pure integer(c_int) function file_type()
    file_type = rectilinear
  end function

  subroutine write_bounds(this, point_bounds)
    class(vtkhdf_rectilinear_file), intent(inout) :: this
    integer(int32), intent(in) :: point_bounds(3, 2)
    call c_write_grid(c_file_of(this), point_bounds)
  end subroutine

  subroutine write_bounds_and_axes(this, point_bounds, x, y, z)
    class(vtkhdf_rectilinear_file), intent(inout) :: this
    integer(int32), intent(in) :: point_bounds(3, 2)
    type(*), intent(in) :: x(..), y(..), z(..)
    call c_write_grid(c_file_of(this), point_bounds, x=x, y=y, z=z)
  end subroutine

  subroutine write_mesh_geometry(this, x, y, z)
    class(vtkhdf_rectilinear_file), intent(inout) :: this
    type(*), intent(in) :: x(..), y(..), z(..)
    call c_write_axes(c_file_of(this), x, y, z)
  end subroutine
end module
