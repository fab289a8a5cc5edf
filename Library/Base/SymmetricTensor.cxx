#include "Library/Base/SymmetricTensor.h"

#include <algorithm>
#include <functional>
#include <limits>

namespace simhdf
{
namespace
{

/// Jacobi's method, for a tensor whose entries are about 1. It is exact to rounding in every case.
std::array<double, 3> byRotations(const SymmetricTensor& tensor)
{
  std::array<double, 3> diagonal{tensor.xx, tensor.yy, tensor.zz};
  // Entry r couples the two axes other than r.
  std::array<double, 3> off{tensor.yz, tensor.xz, tensor.xy};
  constexpr double negligible = 1e-17;
  constexpr int mostRotations = 30;
  for (int rotation = 0; rotation < mostRotations; ++rotation)
  {
    const int r = rotation % 3;
    const int p = (r + 1) % 3;
    const int q = (r + 2) % 3;
    if (std::abs(off[r]) < negligible)
    {
      continue;
    }
    const double cotangent = (diagonal[q] - diagonal[p]) / (2 * off[r]);
    const double tangent =
      std::copysign(1.0, cotangent) / (std::abs(cotangent) + std::sqrt(cotangent * cotangent + 1));
    const double cosine = 1 / std::sqrt(tangent * tangent + 1);
    diagonal[p] -= tangent * off[r];
    diagonal[q] += tangent * off[r];
    const double withP = off[q];
    const double withQ = off[p];
    off[q] = cosine * (withP - tangent * withQ);
    off[p] = cosine * (withQ + tangent * withP);
    off[r] = 0;
  }
  std::sort(diagonal.begin(), diagonal.end(), std::greater<>());
  return diagonal;
}

/// For a tensor with no trace, whose entries are about 1.
std::array<double, 3> ofDeviator(const SymmetricTensor& t)
{
  const double size = vonMises(t) / 3;
  const double determinant = t.xx * (t.yy * t.zz - t.yz * t.yz) -
    t.xy * (t.xy * t.zz - t.yz * t.xz) + t.xz * (t.xy * t.yz - t.yy * t.xz);
  const double cosineOfTriple = determinant / (2 * size * size * size);
  // The closed form loses half its digits where two values meet, as under a load along one axis.
  if (!(std::abs(cosineOfTriple) < 0.9999))
  {
    return byRotations(t);
  }
  const double cosine = std::cos(std::acos(cosineOfTriple) / 3);
  const double spread = std::sqrt(3 * (1 - cosine * cosine));
  return {2 * size * cosine, size * (spread - cosine), -size * (spread + cosine)};
}

} // namespace

std::array<double, 3> principalValues(const SymmetricTensor& tensor)
{
  const auto [xx, yy, zz, xy, yz, xz] = tensor;
  if (!std::isfinite(xx + yy + zz + xy + yz + xz))
  {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    return {nan, nan, nan};
  }
  if (xy == 0 && yz == 0 && xz == 0)
  {
    std::array<double, 3> diagonal{xx, yy, zz};
    std::sort(diagonal.begin(), diagonal.end(), std::greater<>());
    return diagonal;
  }
  const double mean = (xx + yy + zz) / 3;
  const double scale = std::max({std::abs(xx - mean), std::abs(yy - mean), std::abs(zz - mean),
    std::abs(xy), std::abs(yz), std::abs(xz), std::numeric_limits<double>::min()});
  const double inverse = 1 / scale;
  std::array<double, 3> values = ofDeviator({(xx - mean) * inverse, (yy - mean) * inverse,
    (zz - mean) * inverse, xy * inverse, yz * inverse, xz * inverse});
  for (double& value : values)
  {
    value = mean + scale * value;
  }
  return values;
}

} // namespace simhdf
