if (SIMHDF_USE_MPI AND NOT SIMHDF_SANITIZE)
  add_library(call-counter MODULE CallCounter.cxx)
  target_link_libraries(call-counter PRIVATE VTK::mpi ${CMAKE_DL_LIBS})
  target_compile_options(call-counter PRIVATE ${SIMHDF_WARNINGS} -U_FORTIFY_SOURCE)
endif ()

# Beside the peers, in the build on plain VTK.
if (NOT SIMHDF_USE_MPI AND TARGET simhdf-fortran)
  add_library(benchmark-solvers MODULE Solver.c Solver.cxx solver.F90)
  target_link_libraries(benchmark-solvers PRIVATE SimHDF::Library SimHDF::Fortran)
  target_compile_options(benchmark-solvers PRIVATE ${SIMHDF_WARNINGS})
endif ()
