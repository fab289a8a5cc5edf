set(sources
  # The region library
  StructuredGridFile.cxx
  Region/Archive.cxx
  Region/Arguments.cxx
  Region/BackEnds.cxx
  Region/Catalog.cxx
  Region/Datasets.cxx
  Region/Destination.cxx
  Region/Fingerprint.cxx
  Region/Ledger.cxx
  Region/Mosaic.cxx
  Region/Revision.cxx
  Region/Tiling.cxx

  # From VTK's data to the library
  Pipeline/ArrayNames.cxx
  Pipeline/Fields.cxx
  Pipeline/GridPiece.cxx
  Pipeline/GridStep.cxx
  Pipeline/Ownership.cxx
  Pipeline/Recorder.cxx
)

set(classes
  vtkVTKHDFStructuredGridAlgorithm
  vtkVTKHDFStructuredGridWriter
  vtkWriteVTKHDFStructuredGrid
)

simhdf_add_module(SimHDF::Writers SOURCES ${sources} VTK_CLASSES ${classes})
