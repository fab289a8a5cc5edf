simhdf_add_module(SimHDF::Writers)
