# Builds within SimHDF, or alone against an installed one:
#   cmake -S Examples -B examples -DCMAKE_PREFIX_PATH=<SimHDF's prefix> && cmake --build examples
cmake_minimum_required(VERSION 3.22...3.31)
project(SimHDFExamples LANGUAGES C CXX)

include(CheckLanguage)
check_language(Fortran)
if (CMAKE_Fortran_COMPILER)
  enable_language(Fortran)
endif ()

if (TARGET SimHDF::Library)
  set(SimHDF_USE_MPI ${SIMHDF_USE_MPI})
  add_compile_options("${SIMHDF_WARNINGS}")
else ()
  find_package(SimHDF REQUIRED COMPONENTS Library)
endif ()

add_executable(annular-strip AnnularStrip.cxx)
target_link_libraries(annular-strip PRIVATE SimHDF::Library)

add_executable(heated-rod HeatedRod.c)
target_link_libraries(heated-rod PRIVATE SimHDF::Library)
set_target_properties(heated-rod PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)

if (TARGET SimHDF::Fortran)
  add_executable(annular-strip-fortran annular_strip.F90)
  target_link_libraries(annular-strip-fortran PRIVATE SimHDF::Fortran)
  target_compile_definitions(annular-strip-fortran PRIVATE $<$<BOOL:${SimHDF_USE_MPI}>:USE_MPI>)
endif ()
