! AnnularStrip.cxx in Fortran: a strip of an annulus that rises with the azimuth.
!
!   [mpirun -n RANKS] annular-strip-fortran fixed|moving FILE.vtkhdf
!
! The ranks divide the azimuth, and each keeps a halo around its part, which is not written. The
! moving strip turns about z by one cell in each step.
program annular_strip
  use, intrinsic :: iso_fortran_env, only: int32, real64
  use vtkhdf_structured_file_type, only: vtkhdf_structured_file, vtkhdf_point_data_handle, &
    vtkhdf_field_data_handle, VTKHDF_FIXED_MESH, VTKHDF_MOVING_MESH
#ifdef USE_MPI
  use mpi_f08, only: MPI_COMM_WORLD, MPI_Comm_rank, MPI_Comm_size, MPI_Finalize, MPI_Init
#endif
  implicit none (type, external)

  ! Points along the radius and the azimuth.
  integer(int32), parameter :: ni = 5, nj = 25
  integer :: rank, ranks

  rank = 0
  ranks = 1
#ifdef USE_MPI
  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks)
#endif
  ! Each rank owns a run of cells and their lower corners; the last also has the closing points.
  call simulate(1 + (nj - 1) * rank / ranks, (nj - 1) * (rank + 1) / ranks, rank + 1 == ranks)
#ifdef USE_MPI
  call MPI_Finalize()
#endif

contains

  subroutine simulate(first, last, is_last_rank)
    integer(int32), intent(in) :: first, last
    logical, intent(in) :: is_last_rank

    type(vtkhdf_structured_file) :: file
    type(vtkhdf_point_data_handle) :: wave_var
    type(vtkhdf_field_data_handle) :: step_var
    real(real64) :: xyz(3, 0:ni + 1, first - 1:last + 2, 1), wave(0:ni + 1, first - 1:last + 2, 1)
    real(real64) :: time
    integer(int32) :: ring(ni - 1, first:last, 1), held(3), owned(3, 2), step, i
    character(:), allocatable :: errmsg
    character(4096) :: motion, path
    integer :: mode, stat

    call get_command_argument(1, motion)
    call get_command_argument(2, path)
    if (motion /= 'fixed' .and. motion /= 'moving') then
      error stop 'usage: annular-strip-fortran fixed|moving FILE.vtkhdf'
    end if
    mode = merge(VTKHDF_MOVING_MESH, VTKHDF_FIXED_MESH, motion == 'moving')
    held = lbound(wave)
    owned = reshape([1, first, 1, ni, merge(nj, last, is_last_rank), 1], [3, 2])

#ifdef USE_MPI
    call file%create(trim(path), MPI_COMM_WORLD, stat, errmsg, mode=mode)
#else
    call file%create(trim(path), stat, errmsg, mode=mode)
#endif
    if (stat /= 0) error stop errmsg
    call file%write_mesh(reshape([1, 1, 1, ni, nj, 1], [3, 2]))
    wave_var = file%register_temporal_point_data('wave', 0.0_real64)
    step_var = file%register_temporal_field_data('step', 0_int32)

    ! What is written by name is static.
    do i = 1, ni - 1
      ring(i, :, 1) = i
    end do
    call file%write_cell_data('ring', ring, lbound(ring))

    do step = 0, 7
      time = 0.25_real64 * real(step, real64)
      call compute(held, step, time, xyz, wave)
      call file%start_time_step(time)
      if (mode == VTKHDF_MOVING_MESH .or. step == 0) then
        call file%write_mesh_geometry(xyz, held, owned)
      end if
      call file%write_point_data(wave_var, wave, held, owned)
      call file%write_field_data(step_var, step)
      call file%finalize_time_step()
    end do
    call file%close()
  end subroutine

  pure subroutine compute(held, turn, time, xyz, wave)
    integer(int32), intent(in) :: held(3), turn
    real(real64), intent(in) :: time
    real(real64), intent(out) :: xyz(:, held(1):, held(2):, :), wave(held(1):, held(2):, :)

    real(real64), parameter :: cell_angle = acos(-1.0_real64) / 16.0_real64
    real(real64) :: radius, azimuth
    integer(int32) :: i, j

    do j = lbound(wave, 2), ubound(wave, 2)
      do i = lbound(wave, 1), ubound(wave, 1)
        radius = 1.0_real64 + 0.25_real64 * real(i - 1, real64)
        azimuth = cell_angle * real(j - 1 + turn, real64)
        xyz(:, i, j, 1) = [radius * cos(azimuth), radius * sin(azimuth), &
          0.05_real64 * real(j - 1, real64)]
        wave(i, j, 1) = real(i, real64) * sin(0.5_real64 * real(j, real64) - time)
      end do
    end do
  end subroutine
end program
