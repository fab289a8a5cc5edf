# Builds the ParaView plugin in Plugin/.

# ParaView adds the folder of paraview.plugin as a subdirectory, which the top level cannot be.
paraview_plugin_scan(
  PLUGIN_FILES "${PROJECT_SOURCE_DIR}/paraview.plugin"
  PROVIDES_PLUGINS plugins
  ENABLE_BY_DEFAULT ON
  HIDE_PLUGINS_FROM_CACHE ON)
set_property(GLOBAL PROPERTY
  _paraview_plugin_SimHDF_file "${PROJECT_SOURCE_DIR}/Plugin/paraview.plugin")

paraview_plugin_build(
  PLUGINS ${plugins}
  LIBRARY_SUBDIRECTORY "${PARAVIEW_PLUGIN_SUBDIR}"
  INSTALL_HEADERS OFF)

set(SIMHDF_PLUGIN_DIR "${CMAKE_INSTALL_LIBDIR}/${PARAVIEW_PLUGIN_SUBDIR}/SimHDF")
set(SIMHDF_PLUGIN_FILE "${PROJECT_BINARY_DIR}/${SIMHDF_PLUGIN_DIR}/SimHDF.so")
