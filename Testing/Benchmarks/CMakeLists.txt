if (SIMHDF_USE_MPI AND NOT SIMHDF_SANITIZE)
  add_library(call-counter MODULE CallCounter.cxx)
  target_link_libraries(call-counter PRIVATE VTK::mpi ${CMAKE_DL_LIBS})
  target_compile_options(call-counter PRIVATE ${SIMHDF_WARNINGS} -U_FORTIFY_SOURCE)
endif ()

add_library(benchmark-solvers MODULE Languages/Solver.c Languages/Solver.cxx)
target_link_libraries(benchmark-solvers PRIVATE SimHDF::Library)
target_compile_options(benchmark-solvers PRIVATE ${SIMHDF_WARNINGS})
# They run beside the peers, in the build on plain VTK, where `create` takes no communicator.
if (TARGET simhdf-fortran AND NOT SIMHDF_USE_MPI)
  target_sources(benchmark-solvers PRIVATE Languages/solver.F90)
  target_link_libraries(benchmark-solvers PRIVATE SimHDF::Fortran)
endif ()
