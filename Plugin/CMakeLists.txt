set(proxies
  # The readers
  ReaderBase.xml
  H5cMeshReader.xml
  H5cPartitionReader.xml
  PencilCodeReader.xml
  VTKHDFStructuredGridReader.xml

  # The writer, the filter and the extractor
  VTKHDFStructuredGridWriter.xml
  VTKHDFStructuredGridExtractor.xml
  WriteVTKHDFStructuredGrid.xml
)

paraview_add_plugin(SimHDF
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES ${SIMHDF_MODULES}
  SERVER_MANAGER_XML ${proxies}
  XML_DOCUMENTATION OFF)
