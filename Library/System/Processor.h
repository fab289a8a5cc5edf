/**
 * The cores that this process may use, and their vector instructions.
 */
#pragma once

/// Compiles a hot loop for AVX2 too. The loader picks the version that the processor can run,
/// which it does too early for ThreadSanitizer.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
  !defined(__SANITIZE_THREAD__)
#define SIMHDF_WIDE_LOOP __attribute__((target_clones("avx2", "default")))
#else
#define SIMHDF_WIDE_LOOP
#endif

namespace simhdf::os
{

int coresOfMachine();

/// The cores that this process is bound to.
int coresOfProcess();

} // namespace simhdf::os
