set(sources
  # Errors, boxes, ranks, threads and arrays

  # HDF5

  # The VTKHDF layout
)

simhdf_add_module(SimHDF::Core SOURCES ${sources})

vtk_module_definitions(SimHDF::Core
  PUBLIC
    SIMHDF_USE_MPI=$<BOOL:${SIMHDF_USE_MPI}>
  PRIVATE
    SIMHDF_USE_ISAL=$<BOOL:${ISAL_FOUND}>
    SIMHDF_USE_LIBDEFLATE=$<BOOL:${LIBDEFLATE_FOUND}>)
vtk_module_link(SimHDF::Core
  PUBLIC
    Threads::Threads
  PRIVATE
    $<BUILD_INTERFACE:$<TARGET_NAME_IF_EXISTS:PkgConfig::ISAL>>
    $<BUILD_INTERFACE:$<TARGET_NAME_IF_EXISTS:PkgConfig::LIBDEFLATE>>)
if (SIMHDF_USE_MPI)
  vtk_module_link(SimHDF::Core PUBLIC VTK::ParallelMPI VTK::mpi)
endif ()
