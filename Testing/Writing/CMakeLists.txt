add_executable(interrupted-writer FileSystem.cxx InterruptedWriter.cxx)
target_link_libraries(interrupted-writer PRIVATE SimHDF::Library)
target_compile_options(interrupted-writer PRIVATE ${SIMHDF_WARNINGS})
