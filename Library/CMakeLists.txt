# libsimhdf: everything that needs no VTK.

file(GLOB sources CONFIGURE_DEPENDS
  Api/*.cxx Base/*.cxx C/*.cxx Hdf5/*.cxx System/*.cxx Transaction/*.cxx Vtkhdf/*.cxx Write/*.cxx)
configure_file(include/simhdf/config.h.in include/simhdf/config.h)

# The objects are a target of their own so that tests can reach what the library does not export.
add_library(simhdf-objects OBJECT ${sources})
set_target_properties(simhdf-objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(simhdf-objects PRIVATE ${SIMHDF_WARNINGS} -fno-semantic-interposition)
simhdf_group_sources(simhdf-objects)
set(build_headers
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>"
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>")
target_include_directories(simhdf-objects PUBLIC ${build_headers})
target_compile_definitions(simhdf-objects PRIVATE
  SIMHDF_USE_ISAL=$<BOOL:${ISAL_FOUND}>
  SIMHDF_USE_LIBDEFLATE=$<BOOL:${LIBDEFLATE_FOUND}>)
target_link_libraries(simhdf-objects PUBLIC
  Threads::Threads
  $<TARGET_NAME_IF_EXISTS:MPI::MPI_C>
  $<TARGET_NAME_IF_EXISTS:PkgConfig::ISAL>
  $<TARGET_NAME_IF_EXISTS:PkgConfig::LIBDEFLATE>)
if (SIMHDF_USE_VTK)
  # Some builds of VTK keep vtk_hdf5.h with their other headers, and do not say so in VTK::hdf5.
  target_include_directories(simhdf-objects SYSTEM PRIVATE
    $<TARGET_PROPERTY:VTK::CommonCore,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_definitions(simhdf-objects PRIVATE SIMHDF_USE_VTK=1)
  target_link_libraries(simhdf-objects PUBLIC VTK::hdf5 VTK::zlib)
else ()
  target_link_libraries(simhdf-objects PUBLIC HDF5::HDF5 ZLIB::ZLIB)
endif ()

add_library(simhdf)
add_library(SimHDF::Library ALIAS simhdf)
set_target_properties(simhdf PROPERTIES EXPORT_NAME Library)
target_link_libraries(simhdf PRIVATE $<BUILD_INTERFACE:simhdf-objects>)
target_compile_features(simhdf INTERFACE cxx_std_17)
target_include_directories(simhdf INTERFACE
  ${build_headers} "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
if (SIMHDF_USE_MPI)
  target_link_libraries(simhdf PUBLIC MPI::MPI_C)
endif ()
if (NOT SIMHDF_USE_VTK)
  target_link_options(simhdf PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif ()

install(TARGETS simhdf EXPORT SimHDFLibrary)
install(DIRECTORY include/ "${CMAKE_CURRENT_BINARY_DIR}/include/" TYPE INCLUDE
  FILES_MATCHING PATTERN "*.h")
simhdf_install_pkg_config(simhdf "Writes one VTKHDF file from any number of ranks"
  "${CMAKE_INSTALL_INCLUDEDIR}" C)

if (CMAKE_Fortran_COMPILER)
  add_subdirectory(Fortran)
endif ()
