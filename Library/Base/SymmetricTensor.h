/**
 * The measures of a stress tensor that do not depend on the axes.
 */
#pragma once

#include <array>
#include <cmath>

namespace simhdf
{

struct SymmetricTensor
{
  double xx, yy, zz, xy, yz, xz;
};

inline double vonMises(const SymmetricTensor& t)
{
  const double a = t.xx - t.yy;
  const double b = t.yy - t.zz;
  const double c = t.zz - t.xx;
  return std::sqrt((a * a + b * b + c * c) / 2 + 3 * (t.xy * t.xy + t.yz * t.yz + t.xz * t.xz));
}

/// The eigenvalues, largest first. All are NaN unless the whole tensor is finite.
std::array<double, 3> principalValues(const SymmetricTensor& tensor);

} // namespace simhdf
