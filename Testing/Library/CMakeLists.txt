# These compile solvers against an install of this build.
if (SIMHDF_USE_VTK)
  set(choice -m "not without_vtk")
endif ()
if (TARGET simhdf-fortran AND (SIMHDF_USE_PARAVIEW OR NOT SIMHDF_USE_VTK))
  simhdf_add_test(solvers COMMAND ${pytest} Testing/Library ${choice})
endif ()
