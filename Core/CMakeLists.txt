set(sources
  # Errors, boxes, ranks, threads and arrays
  Arrays.cxx
  Box.cxx
  Buffer.cxx
  Deflate.cxx
  Error.cxx
  PipelineKeys.cxx
  Ranks.cxx
  Request.cxx
  RowSet.cxx
  Slab.cxx
  Text.cxx
  Threads.cxx

  # HDF5
  Hdf5/Id.cxx
  Hdf5/Objects.cxx
  Hdf5/RowReader.cxx
  Hdf5/ScatteredRead.cxx
  Hdf5/Selection.cxx
  Hdf5/SlabReader.cxx
  Hdf5/Storage.cxx
  Hdf5/Types.cxx
  Hdf5/Values.cxx

  # Writing HDF5
  Hdf5/Journal.cxx
  Hdf5/JournalDriver.cxx
  Hdf5/LockedFile.cxx
  Hdf5/ParallelFile.cxx
  Hdf5/Transaction.cxx
  Hdf5/Writing.cxx

  # The VTKHDF layout
  Vtkhdf/Contents.cxx
  Vtkhdf/Grid.cxx
  Vtkhdf/Names.cxx
)

simhdf_add_module(SimHDF::Core SOURCES ${sources})

vtk_module_definitions(SimHDF::Core
  PUBLIC
    SIMHDF_USE_MPI=$<BOOL:${SIMHDF_USE_MPI}>
  PRIVATE
    SIMHDF_USE_ISAL=$<BOOL:${ISAL_FOUND}>
    SIMHDF_USE_LIBDEFLATE=$<BOOL:${LIBDEFLATE_FOUND}>)
vtk_module_link(SimHDF::Core
  PUBLIC
    Threads::Threads
  PRIVATE
    $<BUILD_INTERFACE:$<TARGET_NAME_IF_EXISTS:PkgConfig::ISAL>>
    $<BUILD_INTERFACE:$<TARGET_NAME_IF_EXISTS:PkgConfig::LIBDEFLATE>>)
if (SIMHDF_USE_MPI)
  vtk_module_link(SimHDF::Core PUBLIC VTK::ParallelMPI VTK::mpi)
endif ()

# Lets `#pragma omp simd` vectorise a loop. It brings in no runtime.
set_source_files_properties(Deflate.cxx PROPERTIES COMPILE_OPTIONS -fopenmp-simd)
