if (SIMHDF_SANITIZE)
  # ParaView is not built with the sanitizers, so their runtime must be put in front of it.
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libasan.so
    OUTPUT_VARIABLE asan OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(SIMHDF_PRELOAD "LD_PRELOAD=${asan}:libstdc++.so.6")
endif ()
configure_file(launch.in "${PROJECT_BINARY_DIR}/launch" @ONLY)
set(launch "${PROJECT_BINARY_DIR}/launch")

# Adds a test that runs in the project root. A stack dump from HDF5 fails any test.
function (simhdf_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "COMMAND;LABELS")
  add_test(NAME ${name} COMMAND ${test_COMMAND} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES
    LABELS "${test_LABELS}"
    TIMEOUT 900
    FAIL_REGULAR_EXPRESSION "HDF5-DIAG")
endfunction ()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(pytest "${launch}" "${Python3_EXECUTABLE}" -m pytest)

add_subdirectory(Library)
add_subdirectory(Unit)
if (NOT SIMHDF_USE_VTK)
  return()
endif ()

add_subdirectory(Benchmarks)
if (SIMHDF_USE_PARAVIEW)
  add_subdirectory(Scenarios)
  add_subdirectory(Writing)

  # These start ParaView themselves.
  simhdf_add_test(convert COMMAND ${pytest} Testing/Tools/test_convert.py)
  if (SIMHDF_USE_MPI)
    simhdf_add_test(docs COMMAND ${pytest} Testing/Tools/test_docs.py)
    simhdf_add_test(install COMMAND ${pytest} Testing/Tools/test_install.py)
    simhdf_add_test(gui COMMAND ${pytest} Testing/Gui)
    # These slow down the most on a busy machine, and their limit is only there to end a hang.
    set_tests_properties(docs install gui PROPERTIES TIMEOUT 3600)
  endif ()
elseif (VTK_WRAP_PYTHON AND VTK_VERSION VERSION_GREATER_EQUAL 9.7)
  simhdf_add_test(python-modules
    COMMAND "${launch}" "${Python3_EXECUTABLE}" -m unittest discover Testing/Tools test_plain_vtk.py)
endif ()
