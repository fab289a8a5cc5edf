set(sources
  # What all readers share

  # h5c meshes

  # h5c partition groups

  # Pencil Code

  # VTKHDF
)

set(classes
  # The base class and the h5c mesh reader

  # The readers of grids
)

simhdf_add_module(SimHDF::Readers SOURCES ${sources} VTK_CLASSES ${classes})
