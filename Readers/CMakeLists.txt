simhdf_add_module(SimHDF::Readers)

# Lets `#pragma omp simd` vectorise a loop. It brings in no runtime.
set_source_files_properties(Pencil/Derived/Stencil.cxx PROPERTIES COMPILE_OPTIONS -fopenmp-simd)
