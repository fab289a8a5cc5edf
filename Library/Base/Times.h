/**
 * The one rule for "the same time", which readers, writers and the converter all use.
 *
 *   isSameTime(0.6, 6 * 0.1)           // true: the last bits differ
 *   isSameTime(0.3, double{0.3F})      // true: one is the other in single precision
 *   isSameTime(8000000.2, 8000000.2001)   // false
 *   isSameTime(1e-18, 2e-18)              // false: the rule has no absolute tolerance
 */
#pragma once

namespace simhdf
{

/// Whether the two differ by rounding alone.
bool isSameTime(double a, double b);

/// Whether `a` comes before `b`, and is not the same time.
inline bool isEarlier(double a, double b)
{
  return a < b && !isSameTime(a, b);
}

} // namespace simhdf
