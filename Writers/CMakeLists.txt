set(sources
)

set(classes
)

simhdf_add_module(SimHDF::Writers SOURCES ${sources} VTK_CLASSES ${classes})
