# Builds within SimHDF, or alone against an installed one:
#   cmake -S Examples -B examples -DCMAKE_PREFIX_PATH=<SimHDF's prefix> && cmake --build examples
cmake_minimum_required(VERSION 3.22...3.31)
project(SimHDFExamples LANGUAGES C CXX)

if (NOT TARGET SimHDF::Writers)
  find_package(SimHDF REQUIRED)
endif ()

add_executable(annular-strip AnnularStrip.cxx)
target_link_libraries(annular-strip PRIVATE SimHDF::Writers)
