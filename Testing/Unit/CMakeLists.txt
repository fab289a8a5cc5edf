find_package(GTest REQUIRED)

file(GLOB tests CONFIGURE_DEPENDS *.cxx)
add_executable(unit-tests ${tests})
target_link_libraries(unit-tests PRIVATE ${SIMHDF_MODULES} GTest::gmock)
target_precompile_headers(unit-tests PRIVATE ${SIMHDF_COMMON_HEADERS} <gmock/gmock.h>)
# GoogleTest's macros take far longer to optimise than the tests take to run.
target_compile_options(unit-tests PRIVATE ${SIMHDF_WARNINGS} -O0)

simhdf_add_test(unit COMMAND "${launch}" $<TARGET_FILE:unit-tests> LABELS quick)
if (SIMHDF_USE_MPI)
  simhdf_add_test(unit-3-ranks COMMAND "${launch}" -n 3 $<TARGET_FILE:unit-tests> LABELS quick)
endif ()
