!> What the four types of file share. It only hands its arguments on: FvtkhdfFile.cxx has the rules.
module fvtkhdf_file_base
  use, intrinsic :: iso_c_binding, only: c_associated, c_bool, c_int, c_int64_t, c_null_ptr, c_ptr
  use, intrinsic :: iso_fortran_env, only: int32, int64
  use fvtkhdf_bindings, only: c_add_static, c_close, c_copy_message, c_create, &
    c_finalize_time_step, c_flush, c_register, c_start_time_step, c_write_data, on_cells, &
    on_field, on_points
#if SIMHDF_USE_MPI_F08
  use mpi_f08, only: MPI_Comm
#endif
  implicit none (type, external)
  private

  public :: c_file_of

  integer, parameter, public :: vtkhdf_version(2) = [2, 8]

  type, public :: vtkhdf_point_data_handle
    integer(c_int64_t), private :: id = 0
  end type

  type, public :: vtkhdf_cell_data_handle
    integer(c_int64_t), private :: id = 0
  end type

  type, public :: vtkhdf_field_data_handle
    integer(c_int64_t), private :: id = 0
  end type

  type, abstract, public :: vtkhdf_file
    type(c_ptr), private :: c_file = c_null_ptr
  contains
    procedure(gives_file_type), deferred, nopass :: file_type
#if SIMHDF_USE_MPI
    procedure, private :: create_on
    generic :: create => create_on
#else
    procedure :: create => create_alone
#endif
#if SIMHDF_USE_MPI_F08
    procedure, private :: create_on_f08
    generic :: create => create_on_f08
#endif
    procedure :: flush => flush_file
    procedure :: close => close_file
    procedure :: start_time_step, finalize_time_step
    procedure :: register_temporal_point_data, register_temporal_cell_data
    procedure :: register_temporal_field_data
    procedure, private :: write_named_field, write_field
    generic :: write_field_data => write_named_field, write_field
  end type

  !> A file whose point and cell data come in boxes.
  type, abstract, extends(vtkhdf_file), public :: vtkhdf_grid_file
  contains
    procedure, private :: write_named_point_box, write_point_box
    procedure, private :: write_named_cell_box, write_cell_box
    generic :: write_point_data => write_named_point_box, write_point_box
    generic :: write_cell_data => write_named_cell_box, write_cell_box
  end type

  !> A file whose point and cell data come as each rank's rows.
  type, abstract, extends(vtkhdf_file), public :: vtkhdf_mesh_file
  contains
    procedure, private :: write_named_point_rows, write_point_rows
    procedure, private :: write_named_cell_rows, write_cell_rows
    generic :: write_point_data => write_named_point_rows, write_point_rows
    generic :: write_cell_data => write_named_cell_rows, write_cell_rows
  end type

  abstract interface
    pure integer(c_int) function gives_file_type()
      import :: c_int
    end function
  end interface

contains

  type(c_ptr) function c_file_of(file)
    class(vtkhdf_file), intent(in) :: file
    c_file_of = file%c_file
  end function

  !> gfortran 12 cannot pass an optional string on to C.
  pure function or_blank(text)
    character(*), intent(in), optional :: text
    character(:), allocatable :: or_blank
    or_blank = ''
    if (present(text)) or_blank = text
  end function

  pure logical(c_bool) function is_set(flag)
    logical, intent(in), optional :: flag
    is_set = .false._c_bool
    if (present(flag)) is_set = logical(flag, c_bool)
  end function

  subroutine create_on(this, filename, comm, stat, errmsg, mode, data_chunk_bytes, &
      compression_level, append, restart)
    class(vtkhdf_file), intent(out) :: this
    character(*), intent(in) :: filename
    integer, intent(in) :: comm
    integer, intent(out) :: stat
    character(:), allocatable, intent(out) :: errmsg
    integer, intent(in), optional :: mode, compression_level
    integer(int64), intent(in), optional :: data_chunk_bytes
    logical, intent(in), optional :: append, restart
    integer(c_int) :: length
    this%c_file = c_create(this%file_type(), filename, comm, mode, data_chunk_bytes, &
      compression_level, is_set(append), is_set(restart), length)
    stat = merge(0, 1, c_associated(this%c_file))
    if (stat /= 0) then
      errmsg = repeat(' ', int(length, int64))
      call c_copy_message(errmsg)
    end if
  end subroutine

#if SIMHDF_USE_MPI_F08
  subroutine create_on_f08(this, filename, comm, stat, errmsg, mode, data_chunk_bytes, &
      compression_level, append, restart)
    class(vtkhdf_file), intent(out) :: this
    character(*), intent(in) :: filename
    type(MPI_Comm), intent(in) :: comm
    integer, intent(out) :: stat
    character(:), allocatable, intent(out) :: errmsg
    integer, intent(in), optional :: mode, compression_level
    integer(int64), intent(in), optional :: data_chunk_bytes
    logical, intent(in), optional :: append, restart
    call create_on(this, filename, comm%MPI_VAL, stat, errmsg, mode, data_chunk_bytes, &
      compression_level, append, restart)
  end subroutine
#endif

#if !SIMHDF_USE_MPI
  subroutine create_alone(this, filename, stat, errmsg, mode, data_chunk_bytes, &
      compression_level, append, restart)
    class(vtkhdf_file), intent(out) :: this
    character(*), intent(in) :: filename
    integer, intent(out) :: stat
    character(:), allocatable, intent(out) :: errmsg
    integer, intent(in), optional :: mode, compression_level
    integer(int64), intent(in), optional :: data_chunk_bytes
    logical, intent(in), optional :: append, restart
    call create_on(this, filename, 0, stat, errmsg, mode, data_chunk_bytes, &
      compression_level, append, restart)
  end subroutine
#endif

  subroutine flush_file(this)
    class(vtkhdf_file), intent(in) :: this
    call c_flush(this%c_file)
  end subroutine

  subroutine close_file(this)
    class(vtkhdf_file), intent(inout) :: this
    call c_close(this%c_file)
    this%c_file = c_null_ptr
  end subroutine

  subroutine start_time_step(this, time)
    class(vtkhdf_file), intent(inout) :: this
    type(*), intent(in) :: time(..)
    call c_start_time_step(this%c_file, time)
  end subroutine

  subroutine finalize_time_step(this)
    class(vtkhdf_file), intent(inout) :: this
    call c_finalize_time_step(this%c_file)
  end subroutine

  type(vtkhdf_point_data_handle) function register_temporal_point_data(this, name, mold, attribute) &
      result(handle)
    class(vtkhdf_file), intent(inout) :: this
    character(*), intent(in) :: name
    type(*), intent(in) :: mold(..)
    character(*), intent(in), optional :: attribute
    handle%id = c_register(this%c_file, on_points, name, mold, or_blank(attribute))
  end function

  type(vtkhdf_cell_data_handle) function register_temporal_cell_data(this, name, mold, attribute) &
      result(handle)
    class(vtkhdf_file), intent(inout) :: this
    character(*), intent(in) :: name
    type(*), intent(in) :: mold(..)
    character(*), intent(in), optional :: attribute
    handle%id = c_register(this%c_file, on_cells, name, mold, or_blank(attribute))
  end function

  type(vtkhdf_field_data_handle) function register_temporal_field_data(this, name, mold) &
      result(handle)
    class(vtkhdf_file), intent(inout) :: this
    character(*), intent(in) :: name
    type(*), intent(in) :: mold(..)
    handle%id = c_register(this%c_file, on_field, name, mold, '')
  end function

  subroutine write_named_field(this, name, data, as_vector)
    class(vtkhdf_file), intent(inout) :: this
    character(*), intent(in) :: name
    type(*), intent(in) :: data(..)
    logical, intent(in), optional :: as_vector
    type(vtkhdf_field_data_handle) :: new
    new%id = c_add_static(this%c_file, on_field, name, data, '')
    call c_write_data(this%c_file, on_field, new%id, data, as_vector=is_set(as_vector))
  end subroutine

  subroutine write_field(this, var, data, as_vector)
    class(vtkhdf_file), intent(inout) :: this
    type(vtkhdf_field_data_handle), intent(in) :: var
    type(*), intent(in) :: data(..)
    logical, intent(in), optional :: as_vector
    call c_write_data(this%c_file, on_field, var%id, data, as_vector=is_set(as_vector))
  end subroutine

  subroutine write_named_point_box(this, name, array, array_origin, write_bounds, attribute, handle)
    class(vtkhdf_grid_file), intent(inout) :: this
    character(*), intent(in) :: name
    type(*), intent(in) :: array(..)
    integer(int32), intent(in) :: array_origin(3)
    integer(int32), intent(in), optional :: write_bounds(3, 2)
    character(*), intent(in), optional :: attribute
    type(vtkhdf_point_data_handle), intent(out), optional :: handle
    type(vtkhdf_point_data_handle) :: new
    new%id = c_add_static(this%c_file, on_points, name, array, or_blank(attribute))
    call c_write_data(this%c_file, on_points, new%id, array, array_origin, write_bounds)
    if (present(handle)) handle = new
  end subroutine

  subroutine write_point_box(this, var, array, array_origin, write_bounds)
    class(vtkhdf_grid_file), intent(inout) :: this
    type(vtkhdf_point_data_handle), intent(in) :: var
    type(*), intent(in) :: array(..)
    integer(int32), intent(in) :: array_origin(3)
    integer(int32), intent(in), optional :: write_bounds(3, 2)
    call c_write_data(this%c_file, on_points, var%id, array, array_origin, write_bounds)
  end subroutine

  subroutine write_named_cell_box(this, name, array, array_origin, write_bounds, attribute, handle)
    class(vtkhdf_grid_file), intent(inout) :: this
    character(*), intent(in) :: name
    type(*), intent(in) :: array(..)
    integer(int32), intent(in) :: array_origin(3)
    integer(int32), intent(in), optional :: write_bounds(3, 2)
    character(*), intent(in), optional :: attribute
    type(vtkhdf_cell_data_handle), intent(out), optional :: handle
    type(vtkhdf_cell_data_handle) :: new
    new%id = c_add_static(this%c_file, on_cells, name, array, or_blank(attribute))
    call c_write_data(this%c_file, on_cells, new%id, array, array_origin, write_bounds)
    if (present(handle)) handle = new
  end subroutine

  subroutine write_cell_box(this, var, array, array_origin, write_bounds)
    class(vtkhdf_grid_file), intent(inout) :: this
    type(vtkhdf_cell_data_handle), intent(in) :: var
    type(*), intent(in) :: array(..)
    integer(int32), intent(in) :: array_origin(3)
    integer(int32), intent(in), optional :: write_bounds(3, 2)
    call c_write_data(this%c_file, on_cells, var%id, array, array_origin, write_bounds)
  end subroutine

  subroutine write_named_point_rows(this, name, array, attribute)
    class(vtkhdf_mesh_file), intent(inout) :: this
    character(*), intent(in) :: name
    type(*), intent(in) :: array(..)
    character(*), intent(in), optional :: attribute
    type(vtkhdf_point_data_handle) :: new
    new%id = c_add_static(this%c_file, on_points, name, array, or_blank(attribute))
    call c_write_data(this%c_file, on_points, new%id, array)
  end subroutine

  subroutine write_point_rows(this, var, array)
    class(vtkhdf_mesh_file), intent(inout) :: this
    type(vtkhdf_point_data_handle), intent(in) :: var
    type(*), intent(in) :: array(..)
    call c_write_data(this%c_file, on_points, var%id, array)
  end subroutine

  subroutine write_named_cell_rows(this, name, array, attribute)
    class(vtkhdf_mesh_file), intent(inout) :: this
    character(*), intent(in) :: name
    type(*), intent(in) :: array(..)
    character(*), intent(in), optional :: attribute
    type(vtkhdf_cell_data_handle) :: new
    new%id = c_add_static(this%c_file, on_cells, name, array, or_blank(attribute))
    call c_write_data(this%c_file, on_cells, new%id, array)
  end subroutine

  subroutine write_cell_rows(this, var, array)
    class(vtkhdf_mesh_file), intent(inout) :: this
    type(vtkhdf_cell_data_handle), intent(in) :: var
    type(*), intent(in) :: array(..)
    call c_write_data(this%c_file, on_cells, var%id, array)
  end subroutine
end module
