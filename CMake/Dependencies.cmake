# Finds ParaView or plain VTK, and the optional MPI and deflate libraries.

set(HDF5_PREFER_PARALLEL ON)
set(THREADS_PREFER_PTHREAD_FLAG ON)

if (SIMHDF_USE_PARAVIEW)
  # Without components, this would also look for Qt and everything else that ParaView links.
  find_package(ParaView 5.11 REQUIRED COMPONENTS RemotingCore)
endif ()
set(SIMHDF_VTK_COMPONENTS CommonCore CommonDataModel CommonExecutionModel ParallelCore hdf5 zlib)
find_package(VTK REQUIRED
  COMPONENTS ${SIMHDF_VTK_COMPONENTS}
  OPTIONAL_COMPONENTS ParallelMPI mpi Python WrappingPythonCore)
find_package(Threads REQUIRED)

if (TARGET VTK::ParallelMPI AND TARGET VTK::mpi)
  set(SIMHDF_USE_MPI ON)
  find_package(MPI REQUIRED COMPONENTS C)
  list(APPEND SIMHDF_VTK_COMPONENTS ParallelMPI mpi)
else ()
  set(SIMHDF_USE_MPI OFF)
endif ()

find_package(PkgConfig QUIET)
if (PkgConfig_FOUND)
  pkg_check_modules(ISAL IMPORTED_TARGET libisal)
  pkg_check_modules(LIBDEFLATE IMPORTED_TARGET libdeflate)
endif ()
