configure_file(scenarios.in "${PROJECT_BINARY_DIR}/scenarios" @ONLY)
set(scenarios "${PROJECT_BINARY_DIR}/scenarios")

# Starting ParaView costs more than most tests, so each number of ranks gets one process.
simhdf_add_test(scenarios COMMAND "${scenarios}")
if (SIMHDF_USE_MPI)
  foreach (ranks IN ITEMS 2 3 5)
    simhdf_add_test(scenarios-${ranks}-ranks COMMAND "${scenarios}" -n ${ranks})
  endforeach ()
  simhdf_add_test(scenarios-symmetric COMMAND "${scenarios}" -n 3 --symmetric)
endif ()

if (SIMHDF_SANITIZE)
  simhdf_add_test(quick-scenarios COMMAND "${scenarios}" -m quick LABELS quick)
  simhdf_add_test(quick-scenarios-3-ranks LABELS quick
    COMMAND "${scenarios}" -n 3 -m quick -k "not library_faults and not shared_files")
endif ()
