find_package(GTest REQUIRED)

file(GLOB tests CONFIGURE_DEPENDS *.cxx)
add_executable(unit-tests ${tests})
target_link_libraries(unit-tests PRIVATE GTest::gmock)
if (SIMHDF_USE_VTK)
  file(GLOB tests CONFIGURE_DEPENDS Modules/*.cxx)
  target_sources(unit-tests PRIVATE ${tests})
  target_link_libraries(unit-tests PRIVATE ${SIMHDF_MODULES})
else ()
  target_link_libraries(unit-tests PRIVATE simhdf-objects)
endif ()
simhdf_group_sources(unit-tests)
# GoogleTest's macros take far longer to optimise than the tests take to run.
target_compile_options(unit-tests PRIVATE ${SIMHDF_WARNINGS} -O0)

simhdf_add_test(unit COMMAND "${launch}" $<TARGET_FILE:unit-tests> LABELS quick)
if (SIMHDF_USE_MPI)
  simhdf_add_test(unit-3-ranks COMMAND "${launch}" -n 3 $<TARGET_FILE:unit-tests> LABELS quick)
endif ()
# glibc then overwrites all that is freed. The sanitizers do not see a late use inside HDF5 or MPI.
get_property(unitTests DIRECTORY PROPERTY TESTS)
set_tests_properties(${unitTests} PROPERTIES
  ENVIRONMENT "MALLOC_PERTURB_=165;GLIBC_TUNABLES=glibc.malloc.tcache_count=0")
