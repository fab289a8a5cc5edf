!> Writes a curvilinear grid.
module vtkhdf_structured_file_type
  use, intrinsic :: iso_c_binding, only: c_int
  use, intrinsic :: iso_fortran_env, only: int32
  use fvtkhdf_bindings, only: c_write_grid, c_write_grid_points, structured
  use fvtkhdf_file_base, only: c_file_of, vtkhdf_grid_file, vtkhdf_version, &
    vtkhdf_point_data_handle, vtkhdf_cell_data_handle, vtkhdf_field_data_handle
  use vtkhdf_file_modes, only: VTKHDF_STATIC, VTKHDF_FIXED_MESH, VTKHDF_MOVING_MESH
  implicit none (type, external)
  private

  public :: VTKHDF_STATIC, VTKHDF_FIXED_MESH, VTKHDF_MOVING_MESH
  public :: vtkhdf_version
  public :: vtkhdf_point_data_handle, vtkhdf_cell_data_handle, vtkhdf_field_data_handle

  type, extends(vtkhdf_grid_file), public :: vtkhdf_structured_file
  contains
    procedure, nopass :: file_type
    procedure :: write_mesh, write_mesh_geometry
  end type

contains

  pure integer(c_int) function file_type()
    file_type = structured
  end function

  subroutine write_mesh(this, point_bounds)
    class(vtkhdf_structured_file), intent(inout) :: this
    integer(int32), intent(in) :: point_bounds(3, 2)
    call c_write_grid(c_file_of(this), point_bounds)
  end subroutine

  subroutine write_mesh_geometry(this, points, array_origin, write_bounds)
    class(vtkhdf_structured_file), intent(inout) :: this
    type(*), intent(in) :: points(..)
    integer(int32), intent(in) :: array_origin(3)
    integer(int32), intent(in), optional :: write_bounds(3, 2)
    call c_write_grid_points(c_file_of(this), points, array_origin, write_bounds)
  end subroutine
end module
