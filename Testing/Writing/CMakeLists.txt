add_library(region-calls MODULE RegionCalls.cxx)
target_link_libraries(region-calls PRIVATE SimHDF::Writers)
target_compile_options(region-calls PRIVATE ${SIMHDF_WARNINGS})

add_executable(interrupted-writer InterruptedWriter.cxx)
target_link_libraries(interrupted-writer PRIVATE SimHDF::Writers)
target_compile_options(interrupted-writer PRIVATE ${SIMHDF_WARNINGS})
