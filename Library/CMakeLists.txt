# libsimhdf: everything that needs no VTK.

file(GLOB sources CONFIGURE_DEPENDS
  Base/*.cxx Hdf5/*.cxx System/*.cxx Transaction/*.cxx Vtkhdf/*.cxx Write/*.cxx)
configure_file(include/simhdf/config.h.in include/simhdf/config.h)

add_library(simhdf ${sources})
add_library(SimHDF::Library ALIAS simhdf)
set_target_properties(simhdf PROPERTIES EXPORT_NAME Library)
target_compile_features(simhdf PUBLIC cxx_std_17)
target_compile_options(simhdf PRIVATE ${SIMHDF_WARNINGS})
target_include_directories(simhdf PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>"
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
# Some builds of VTK keep vtk_hdf5.h with their other headers, and do not say so in VTK::hdf5.
target_include_directories(simhdf SYSTEM PRIVATE
  $<TARGET_PROPERTY:VTK::CommonCore,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(simhdf PRIVATE
  SIMHDF_USE_VTK=1
  SIMHDF_USE_ISAL=$<BOOL:${ISAL_FOUND}>
  SIMHDF_USE_LIBDEFLATE=$<BOOL:${LIBDEFLATE_FOUND}>)
target_link_libraries(simhdf PRIVATE
  VTK::hdf5
  VTK::zlib
  Threads::Threads
  $<TARGET_NAME_IF_EXISTS:PkgConfig::ISAL>
  $<TARGET_NAME_IF_EXISTS:PkgConfig::LIBDEFLATE>)
if (SIMHDF_USE_MPI)
  target_link_libraries(simhdf PUBLIC MPI::MPI_C)
endif ()

# Lets `#pragma omp simd` vectorise a loop. It brings in no runtime.
set_source_files_properties(Base/Deflate.cxx PROPERTIES COMPILE_OPTIONS -fopenmp-simd)

install(TARGETS simhdf EXPORT SimHDF)
install(DIRECTORY include/ "${CMAKE_CURRENT_BINARY_DIR}/include/" TYPE INCLUDE
  FILES_MATCHING PATTERN "*.h")
