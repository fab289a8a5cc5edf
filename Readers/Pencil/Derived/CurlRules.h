/**
 * How the solver of one run takes a curl, and what it adds to make its magnetic field and current.
 *
 *   const CurlRules rules = rulesFor("jj", snapshot, run, view);
 *
 * What cannot be reproduced from the files is refused, with the reason.
 */
#pragma once

#include "Readers/Pencil/View.h"

namespace simhdf::pencil
{

struct CurlRules
{
  const Variable* vector = nullptr;
  /// The curl of the curl.
  bool isCurrent = false;

  Index reach = 3;
  bool isBidiagonal = true;
  /// The points whose stored values can be trusted. Those beyond come from a period away.
  Box available;
  /// Pencil's dx_1; empty for an axis of one point.
  std::array<std::vector<double>, 3> inverseSpacings;
  /// Pencil's dx_tilde; empty where it is zero or not needed.
  std::array<std::vector<double>, 3> stretching;

  /// Added to the first curl. It is on the local directions, unless `imposedIsCartesian`.
  std::array<double, 3> imposedField{};
  bool imposedIsCartesian = false;
  double mu0 = 1;
  /// Subtracted from the current.
  std::array<double, 3> imposedCurrent{};
};

/// The curls that a snapshot has the variables for: bb, jj, and curl_<name> for each vector.
std::vector<std::string> curlNames(const Snapshot& snapshot);

/// `name` is one of `curlNames`.
CurlRules rulesFor(
  const std::string& name, const Snapshot& snapshot, const Run& run, const View& view);

} // namespace simhdf::pencil
