# Installs the headers, the CMake package and simhdf-convert, and describes the Debian package.
# VTK and ParaView install the libraries and the plugin. Every path is relative, so that an
# installed tree can be moved.

# Installs a symbolic link. Both paths are relative to the prefix.
function (simhdf_install_link link target)
  cmake_path(GET link PARENT_PATH folder)
  cmake_path(RELATIVE_PATH target BASE_DIRECTORY "${folder}")
  set(staged "${PROJECT_BINARY_DIR}/CMakeFiles/links/${link}")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/CMakeFiles/links/${folder}")
  file(CREATE_LINK "${target}" "${staged}" SYMBOLIC)
  install(FILES "${staged}" DESTINATION "${folder}")
endfunction ()

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/SimHDF")
install(EXPORT SimHDFLibrary NAMESPACE SimHDF:: DESTINATION "${package}")
if (TARGET simhdf-fortran)
  install(EXPORT SimHDFFortran NAMESPACE SimHDF:: DESTINATION "${package}")
endif ()
if (SIMHDF_USE_VTK)
  install(EXPORT SimHDF NAMESPACE SimHDF:: FILE SimHDFModules.cmake DESTINATION "${package}")
  # Users include only the headers of the VTK classes.
  set(headers "${CMAKE_INSTALL_INCLUDEDIR}/simhdf")
  file(GLOB_RECURSE classes RELATIVE "${PROJECT_SOURCE_DIR}" Readers/vtk*.h Writers/vtk*.h)
  foreach (class IN LISTS classes)
    cmake_path(GET class PARENT_PATH folder)
    install(FILES "${class}" DESTINATION "${headers}/${folder}")
  endforeach ()
  foreach (module IN ITEMS Core Readers Writers)
    install(FILES "${PROJECT_BINARY_DIR}/${module}/vtkSimHDF${module}Module.h"
      DESTINATION "${headers}")
  endforeach ()
endif ()

include(CMakePackageConfigHelpers)
configure_file(CMake/SimHDFConfig.cmake.in CMakeFiles/SimHDFConfig.cmake @ONLY)
write_basic_package_version_file(CMakeFiles/SimHDFConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(
  FILES
    "${PROJECT_BINARY_DIR}/CMakeFiles/SimHDFConfig.cmake"
    "${PROJECT_BINARY_DIR}/CMakeFiles/SimHDFConfigVersion.cmake"
  DESTINATION "${package}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/simhdf")

if (SIMHDF_USE_PARAVIEW)
  # ParaView loads what it finds in plugins/ beside its own executable.
  simhdf_install_link("${CMAKE_INSTALL_BINDIR}/plugins/SimHDF" "${SIMHDF_PLUGIN_DIR}")

  set(tools "${CMAKE_INSTALL_LIBDIR}/simhdf")
  install(PROGRAMS Tools/simhdf-convert DESTINATION "${tools}")
  install(DIRECTORY Tools/convert DESTINATION "${tools}" FILES_MATCHING PATTERN "*.py"
    PATTERN __pycache__ EXCLUDE)
  simhdf_install_link("${CMAKE_INSTALL_BINDIR}/simhdf-convert" "${tools}/simhdf-convert")

  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The SimHDF contributors")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "python3-paraview, openmpi-bin")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS paraview-dev)
  include(CPack)
endif ()
