# Finds ParaView, plain VTK or HDF5 alone, and the optional MPI, Fortran and deflate libraries.

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

include(CheckLanguage)
check_language(Fortran)
if (CMAKE_Fortran_COMPILER)
  enable_language(Fortran)
  set(mpi_languages C Fortran)
else ()
  set(mpi_languages C)
endif ()

if (SIMHDF_USE_VTK)
  set(HDF5_PREFER_PARALLEL ON)
  if (SIMHDF_USE_PARAVIEW)
    # Without components, this would also look for Qt and everything else that ParaView links.
    find_package(ParaView 5.11 REQUIRED COMPONENTS RemotingCore)
  endif ()
  set(SIMHDF_VTK_COMPONENTS CommonCore CommonDataModel CommonExecutionModel ParallelCore hdf5 zlib)
  find_package(VTK REQUIRED
    COMPONENTS ${SIMHDF_VTK_COMPONENTS}
    OPTIONAL_COMPONENTS ParallelMPI mpi Python WrappingPythonCore)
  set(SIMHDF_USE_MPI OFF)
  if (TARGET VTK::ParallelMPI AND TARGET VTK::mpi)
    set(SIMHDF_USE_MPI ON)
    list(APPEND SIMHDF_VTK_COMPONENTS ParallelMPI mpi)
  endif ()
else ()
  if (NOT DEFINED SIMHDF_USE_MPI)
    find_package(MPI QUIET COMPONENTS C)
  endif ()
  option(SIMHDF_USE_MPI "Let the ranks of an MPI job write one file" ${MPI_FOUND})
  # Either kind of HDF5 serves. A solver that uses HDF5 itself most likely has this one.
  option(HDF5_PREFER_PARALLEL "Take a parallel HDF5 if there are both kinds" ${SIMHDF_USE_MPI})
  find_package(HDF5 REQUIRED COMPONENTS C)
  # Earlier releases cannot open a file without locking it.
  if (HDF5_VERSION VERSION_LESS 1.10.7 OR HDF5_VERSION MATCHES "^1[.](11|12[.]0)")
    message(FATAL_ERROR "SimHDF needs HDF5 1.10.7 or 1.12.1 at least, and found ${HDF5_VERSION}")
  endif ()
  if (HDF5_IS_PARALLEL)
    find_package(MPI REQUIRED COMPONENTS C) # Its headers include MPI's.
  endif ()
  find_package(ZLIB REQUIRED)
endif ()

if (SIMHDF_USE_MPI)
  find_package(MPI REQUIRED COMPONENTS ${mpi_languages})
endif ()

find_package(PkgConfig QUIET)
if (PkgConfig_FOUND)
  pkg_check_modules(ISAL IMPORTED_TARGET libisal)
  pkg_check_modules(LIBDEFLATE IMPORTED_TARGET libdeflate)
endif ()
