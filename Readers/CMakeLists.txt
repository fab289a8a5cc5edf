simhdf_add_module(SimHDF::Readers)
