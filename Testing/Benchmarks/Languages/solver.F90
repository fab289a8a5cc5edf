!> The series of Solver.cxx in Fortran.
subroutine write_series_in_fortran(path, edge, steps, values) bind(c)
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int, c_null_char
  use vtkhdf_image_file_type, only: vtkhdf_image_file, vtkhdf_point_data_handle, VTKHDF_FIXED_MESH
  implicit none (type, external)
  character(kind=c_char), intent(in) :: path(*)
  integer(c_int), value :: edge, steps
  real(c_double), intent(in) :: values(edge, edge, edge, steps)

  type(vtkhdf_image_file) :: file
  type(vtkhdf_point_data_handle) :: p
  character(:), allocatable :: name, errmsg
  integer :: stat, step

  name = ''
  do while (path(len(name) + 1) /= c_null_char)
    name = name // path(len(name) + 1)
  end do
  call file%create(name, stat, errmsg, VTKHDF_FIXED_MESH)
  if (stat /= 0) error stop errmsg
  call file%write_mesh(reshape([1, 1, 1, edge, edge, edge] - 1, [3, 2]), [0., 0., 0.], [1., 1., 1.])
  p = file%register_temporal_point_data('p', 0.0_c_double)
  do step = 1, steps
    call file%start_time_step(real(step - 1, c_double))
    call file%write_point_data(p, values(:, :, :, step), [0, 0, 0])
    call file%finalize_time_step()
  end do
  call file%close()
end subroutine
