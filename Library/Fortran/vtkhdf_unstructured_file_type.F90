!> Writes a mesh of any cells. Each rank gives a part with its own points.
module vtkhdf_unstructured_file_type
  use, intrinsic :: iso_c_binding, only: c_int
  use fvtkhdf_bindings, only: c_write_mesh, unstructured
  use fvtkhdf_file_base, only: c_file_of, vtkhdf_mesh_file, vtkhdf_version, &
    vtkhdf_point_data_handle, vtkhdf_cell_data_handle, vtkhdf_field_data_handle
  use vtkhdf_file_modes, only: VTKHDF_STATIC, VTKHDF_FIXED_MESH, VTKHDF_MOVING_MESH, &
    VTKHDF_DYNAMIC_MESH
  implicit none (type, external)
  private

  public :: VTKHDF_STATIC, VTKHDF_FIXED_MESH, VTKHDF_MOVING_MESH, &
    VTKHDF_DYNAMIC_MESH
  public :: vtkhdf_version
  public :: vtkhdf_point_data_handle, vtkhdf_cell_data_handle, vtkhdf_field_data_handle

  type, extends(vtkhdf_mesh_file), public :: vtkhdf_unstructured_file
  contains
    procedure, nopass :: file_type
    procedure :: write_mesh, write_mesh_topology, write_mesh_geometry
  end type

contains

  pure integer(c_int) function file_type()
    file_type = unstructured
  end function

  subroutine write_mesh(this, points, cnode, xcnode, types)
    class(vtkhdf_unstructured_file), intent(inout) :: this
    type(*), intent(in) :: points(..), cnode(..), xcnode(..), types(..)
    call c_write_mesh(c_file_of(this), points, cnode, xcnode, types)
  end subroutine

  subroutine write_mesh_topology(this, cnode, xcnode, types)
    class(vtkhdf_unstructured_file), intent(inout) :: this
    type(*), intent(in) :: cnode(..), xcnode(..), types(..)
    call c_write_mesh(c_file_of(this), cnode=cnode, xcnode=xcnode, types=types)
  end subroutine

  subroutine write_mesh_geometry(this, points)
    class(vtkhdf_unstructured_file), intent(inout) :: this
    type(*), intent(in) :: points(..)
    call c_write_mesh(c_file_of(this), points)
  end subroutine
end module
