set(sources
  # What all readers share
  Common/Attributes.cxx
  Common/Cells.cxx
  Common/Choices.cxx
  Common/FileSeries.cxx
  Common/GridPiece.cxx
  Common/GridPoints.cxx

  # h5c meshes
  H5c/CellShare.cxx
  H5c/CoincidentNodes.cxx
  H5c/Fields.cxx
  H5c/MeshPiece.cxx
  H5c/MeshReading.cxx
  H5c/Neighbours.cxx
  H5c/NodeCollector.cxx
  H5c/Partition.cxx
  H5c/Snapshot.cxx
  H5c/Topology.cxx

  # h5c partition groups
  H5c/PartitionFile.cxx
  H5c/PartitionLayout.cxx
  H5c/PartitionReading.cxx

  # Pencil Code
  Pencil/Axis.cxx
  Pencil/Component.cxx
  Pencil/Curl.cxx
  Pencil/Frame.cxx
  Pencil/GridReading.cxx
  Pencil/Namelist.cxx
  Pencil/ParticleReading.cxx
  Pencil/Run.cxx
  Pencil/Snapshot.cxx
  Pencil/Variables.cxx
  Pencil/View.cxx

  # VTKHDF
  Vtkhdf/StepReading.cxx
)

set(classes
  Common/vtkSimHDFReader
  H5c/vtkH5cMeshReader
  H5c/vtkH5cPartitionReader
  H5c/vtkH5cReader
  Pencil/vtkPencilCodeReader
  Vtkhdf/vtkVTKHDFStructuredGridReader
)

simhdf_add_module(SimHDF::Readers SOURCES ${sources} VTK_CLASSES ${classes})

# Lets `#pragma omp simd` vectorise a loop. It brings in no runtime.
set_source_files_properties(Pencil/Curl.cxx PROPERTIES COMPILE_OPTIONS -fopenmp-simd)
