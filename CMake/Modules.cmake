# Builds the three VTK modules and their Python wrappers.

# Makes a VTK module of all the C++ in and below the current folder. The classes in files named
# vtk*.cxx are wrapped for Python and for ParaView's proxies.
function (simhdf_add_module name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cxx)
  set(classes ${sources})
  list(FILTER classes INCLUDE REGEX "(^|/)vtk[^/]*$")
  list(FILTER sources EXCLUDE REGEX "(^|/)vtk[^/]*$")
  list(TRANSFORM classes REPLACE "[.]cxx$" "")
  vtk_module_add_module(${name} HEADER_DIRECTORIES SOURCES ${sources} CLASSES ${classes})
  vtk_module_set_properties(${name} CXX_VISIBILITY_PRESET default)
  vtk_module_compile_features(${name} PUBLIC cxx_std_17)
  vtk_module_compile_options(${name} PRIVATE ${SIMHDF_WARNINGS})
  vtk_module_include(${name} PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/simhdf>")
  get_target_property(target ${name} ALIASED_TARGET)
  simhdf_group_sources(${target})

  # The generated wrappers include a class's header by its bare name.
  foreach (class IN LISTS classes)
    cmake_path(ABSOLUTE_PATH class)
    cmake_path(GET class PARENT_PATH folder)
    vtk_module_include(${name} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  endforeach ()
endfunction ()

set(SIMHDF_PYTHON_DIR "${CMAKE_INSTALL_LIBDIR}/simhdf/python")

vtk_module_scan(
  MODULE_FILES
    "${PROJECT_SOURCE_DIR}/Core/vtk.module"
    "${PROJECT_SOURCE_DIR}/Readers/vtk.module"
    "${PROJECT_SOURCE_DIR}/Writers/vtk.module"
  PROVIDES_MODULES SIMHDF_MODULES
  WANT_BY_DEFAULT ON
  HIDE_MODULES_FROM_CACHE ON
  ENABLE_TESTS OFF)
vtk_module_build(
  MODULES ${SIMHDF_MODULES}
  ENABLE_WRAPPING ON
  INSTALL_EXPORT SimHDF
  INSTALL_HEADERS OFF)

if (VTK_WRAP_PYTHON)
  vtk_module_wrap_python(
    MODULES ${SIMHDF_MODULES}
    PYTHON_PACKAGE simhdf
    LIBRARY_DESTINATION "${CMAKE_INSTALL_LIBDIR}"
    MODULE_DESTINATION "${SIMHDF_PYTHON_DIR}"
    BUILD_STATIC OFF
    INSTALL_HEADERS OFF)
  add_subdirectory(Python)
endif ()
