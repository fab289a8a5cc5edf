!> The procedures of Bindings.cxx. Arrays cross as C descriptors, whatever their kind and rank.
module fvtkhdf_bindings
  use, intrinsic :: iso_c_binding, only: c_bool, c_char, c_int, c_int32_t, c_int64_t, c_ptr
  implicit none (type, external)
  private

  public :: c_create, c_copy_message, c_flush, c_close, c_start_time_step, c_finalize_time_step
  public :: c_write_grid, c_write_axes, c_write_grid_points, c_write_mesh
  public :: c_register, c_add_static, c_write_data

  ! As the enumerations FileType and Location.
  integer(c_int), parameter, public :: image = 0, rectilinear = 1, structured = 2, unstructured = 3
  integer(c_int), parameter, public :: on_points = 0, on_cells = 1, on_field = 2

  interface
    type(c_ptr) function c_create(file_type, filename, comm, mode, chunk_bytes, compression_level, &
        append, restart, message_length) bind(c, name='fvtkhdf_create')
      import
      integer(c_int), value :: file_type, comm
      character(*, c_char), intent(in) :: filename
      integer(c_int), intent(in), optional :: mode, compression_level
      integer(c_int64_t), intent(in), optional :: chunk_bytes
      logical(c_bool), value :: append, restart
      integer(c_int), intent(out) :: message_length
    end function

    subroutine c_copy_message(message) bind(c, name='fvtkhdf_copy_message')
      import
      character(*, c_char), intent(inout) :: message
    end subroutine

    subroutine c_flush(file) bind(c, name='fvtkhdf_flush')
      import
      type(c_ptr), value :: file
    end subroutine

    subroutine c_close(file) bind(c, name='fvtkhdf_close')
      import
      type(c_ptr), value :: file
    end subroutine

    subroutine c_start_time_step(file, time) bind(c, name='fvtkhdf_start_time_step')
      import
      type(c_ptr), value :: file
      type(*), intent(in) :: time(..)
    end subroutine

    subroutine c_finalize_time_step(file) bind(c, name='fvtkhdf_finalize_time_step')
      import
      type(c_ptr), value :: file
    end subroutine

    subroutine c_write_grid(file, point_bounds, origin, spacing, direction, x, y, z) &
        bind(c, name='fvtkhdf_write_grid')
      import
      type(c_ptr), value :: file
      integer(c_int32_t), intent(in) :: point_bounds(3, 2)
      type(*), intent(in), optional :: origin(..), spacing(..), direction(..), x(..), y(..), z(..)
    end subroutine

    subroutine c_write_axes(file, x, y, z) bind(c, name='fvtkhdf_write_axes')
      import
      type(c_ptr), value :: file
      type(*), intent(in) :: x(..), y(..), z(..)
    end subroutine

    subroutine c_write_grid_points(file, points, array_origin, write_bounds) &
        bind(c, name='fvtkhdf_write_grid_points')
      import
      type(c_ptr), value :: file
      type(*), intent(in) :: points(..)
      integer(c_int32_t), intent(in) :: array_origin(3)
      integer(c_int32_t), intent(in), optional :: write_bounds(3, 2)
    end subroutine

    subroutine c_write_mesh(file, points, cnode, xcnode, types) bind(c, name='fvtkhdf_write_mesh')
      import
      type(c_ptr), value :: file
      type(*), intent(in), optional :: points(..), cnode(..), xcnode(..), types(..)
    end subroutine

    integer(c_int64_t) function c_register(file, location, name, mold, attribute) &
        bind(c, name='fvtkhdf_register')
      import
      type(c_ptr), value :: file
      integer(c_int), value :: location
      character(*, c_char), intent(in) :: name
      type(*), intent(in) :: mold(..)
      character(*, c_char), intent(in) :: attribute
    end function

    integer(c_int64_t) function c_add_static(file, location, name, array, attribute) &
        bind(c, name='fvtkhdf_add_static')
      import
      type(c_ptr), value :: file
      integer(c_int), value :: location
      character(*, c_char), intent(in) :: name, attribute
      type(*), intent(in) :: array(..)
    end function

    subroutine c_write_data(file, location, handle, array, array_origin, write_bounds, as_vector) &
        bind(c, name='fvtkhdf_write_data')
      import
      type(c_ptr), value :: file
      integer(c_int), value :: location
      integer(c_int64_t), value :: handle
      type(*), intent(in) :: array(..)
      integer(c_int32_t), intent(in), optional :: array_origin(3), write_bounds(3, 2)
      logical(c_bool), intent(in), optional :: as_vector
    end subroutine
  end interface
end module
