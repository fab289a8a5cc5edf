cmake_minimum_required(VERSION 3.22...3.31)
project(SimHDF VERSION 0.2.0
  DESCRIPTION "ParaView and VTK readers and writers for simulation HDF5 files"
  LANGUAGES C CXX)

include(CMakeDependentOption)
option(SIMHDF_USE_VTK "Build the VTK modules; OFF builds only the library for solvers" ON)
cmake_dependent_option(SIMHDF_USE_PARAVIEW
  "Build the ParaView plugin; OFF builds the modules on plain VTK" ON SIMHDF_USE_VTK OFF)
option(SIMHDF_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BUILD_TESTING "Build the tests" ${SIMHDF_USE_VTK})

if (NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
endif ()
set(BUILD_SHARED_LIBS ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Lets `#pragma omp simd` vectorise a loop. It brings in no runtime.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fopenmp-simd>)
if (SIMHDF_SANITIZE)
  # The vptr check needs type information that VTK's libraries hide.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif ()

include(GNUInstallDirs)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR}")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}")
set(CMAKE_INSTALL_RPATH "$ORIGIN")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

include(CMake/Dependencies.cmake)
include(CMake/PkgConfig.cmake)
include(CMake/Unity.cmake)
set(SIMHDF_FORTRAN_WARNINGS -std=f2018 -pedantic -Wall -Wextra -Wconversion-extra
  -Wimplicit-interface -Wimplicit-procedure -Wuse-without-only)
set(SIMHDF_WARNINGS
  "$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra>"
  "$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:${SIMHDF_FORTRAN_WARNINGS}>")
add_subdirectory(Library)
if (SIMHDF_USE_VTK)
  include(CMake/Modules.cmake)
endif ()
if (SIMHDF_USE_PARAVIEW)
  include(CMake/Plugin.cmake)
endif ()
include(CMake/Install.cmake)

if (BUILD_TESTING)
  enable_testing()
  add_subdirectory(Examples)
  add_subdirectory(Testing)
endif ()
