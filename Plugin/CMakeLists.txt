set(proxies
  # The readers
  ReaderBase.xml
  H5cMeshReader.xml
  H5cPartitionReader.xml
  PencilCodeReader.xml
  PencilCodeSliceReader.xml
  VTKHDFStructuredGridReader.xml

  # The writer, the filter and the extractor
  VTKHDFStructuredGridWriter.xml
  VTKHDFStructuredGridExtractor.xml
  WriteVTKHDFStructuredGrid.xml
)

# A proxy can have only one base. So properties that several share are in Properties/, and
# @Name@ in a proxy stands for the content of Properties/Name.xml.
file(GLOB shared_properties CONFIGURE_DEPENDS Properties/*.xml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shared_properties})
foreach (file IN LISTS shared_properties)
  cmake_path(GET file STEM name)
  file(READ "${file}" ${name})
endforeach ()
foreach (proxy IN LISTS proxies)
  configure_file(${proxy} ${proxy} @ONLY)
endforeach ()
list(TRANSFORM proxies PREPEND "${CMAKE_CURRENT_BINARY_DIR}/")

paraview_add_plugin(SimHDF
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES ${SIMHDF_MODULES}
  SERVER_MANAGER_XML ${proxies}
  XML_DOCUMENTATION OFF)
