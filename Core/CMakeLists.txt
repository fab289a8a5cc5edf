simhdf_add_module(SimHDF::Core)

vtk_module_link(SimHDF::Core PUBLIC SimHDF::Library)
vtk_module_definitions(SimHDF::Core PUBLIC SIMHDF_USE_VTK=1)
if (SIMHDF_USE_MPI)
  vtk_module_link(SimHDF::Core PRIVATE VTK::ParallelMPI VTK::mpi)
endif ()
