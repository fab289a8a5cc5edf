#include "Readers/Pencil/Derived/Stencil.h"

#include "Library/System/Processor.h"

#include <array>
#include <utility>

namespace simhdf::pencil
{
namespace
{

/// For each reach, the weight of f[k] - f[-k] in a first derivative, from k = 1 on.
constexpr std::array<std::array<double, longestReach>, longestReach> firstWeights{{
  {1. / 2},
  {8. / 12, -1. / 12},
  {45. / 60, -9. / 60, 1. / 60},
  {672. / 840, -168. / 840, 32. / 840, -3. / 840},
  {2100. / 2520, -600. / 2520, 150. / 2520, -25. / 2520, 2. / 2520},
}};

/// `K` runs from 1 to the reach. Sums over it are written out by the compiler, so that the loops
/// along the row can be vectorised.
template <class Real, Index... K>
struct Differences
{
  template <Index Step>
  static constexpr Real first = static_cast<Real>(firstWeights[sizeof...(K) - 1][Step - 1]);

  /// The weight of f[k] - 2 f[0] + f[-k] in a second derivative of the same order.
  template <Index Step>
  static constexpr Real second = static_cast<Real>(
    2 * firstWeights[sizeof...(K) - 1][Step - 1] / Step);

  static Real firstAt(const Real* f, Index stride)
  {
    return (... + (first<K> * (f[K * stride] - f[-K * stride])));
  }

  SIMHDF_WIDE_LOOP static void addFirst(
    Real* sum, Real sign, const Real* weights, const Real* values, Index stride, Index count)
  {
#pragma omp simd
    for (Index i = 0; i < count; ++i)
    {
      sum[i] += sign * weights[i] * firstAt(values + i, stride);
    }
  }

  SIMHDF_WIDE_LOOP static void addSecond(
    Real* sum, Real sign, const Real* weights, const Real* values, Index stride, Index count)
  {
#pragma omp simd
    for (Index i = 0; i < count; ++i)
    {
      const Real* f = values + i;
      sum[i] += sign * weights[i] * weights[i] *
        (... + (second<K> * ((f[K * stride] - f[0]) + (f[-K * stride] - f[0]))));
    }
  }

  SIMHDF_WIDE_LOOP static void addBidiagonal(Real* sum, Real sign, const Real* weights,
    const Real* otherWeights, const Real* values, Index stride, Index otherStride, Index count)
  {
    const Index rising = stride + otherStride;
    const Index falling = stride - otherStride;
#pragma omp simd
    for (Index i = 0; i < count; ++i)
    {
      const Real* f = values + i;
      sum[i] += sign / 4 * weights[i] * otherWeights[i] *
        (... +
          (second<K> * ((f[K * rising] - f[K * falling]) + (f[-K * rising] - f[-K * falling]))));
    }
  }

  SIMHDF_WIDE_LOOP static void addNested(Real* sum, Real sign, const Real* weights,
    const Real* otherWeights, const Real* values, Index stride, Index otherStride, Index count)
  {
#pragma omp simd
    for (Index i = 0; i < count; ++i)
    {
      const Real* f = values + i;
      sum[i] += sign * weights[i] * otherWeights[i] *
        (... +
          (first<K> *
            (firstAt(f + K * otherStride, stride) - firstAt(f - K * otherStride, stride))));
    }
  }

  static void assignTo(Stencil<Real>& stencil, bool isBidiagonal)
  {
    stencil.addFirst = addFirst;
    stencil.addSecond = addSecond;
    stencil.addMixed = isBidiagonal ? addBidiagonal : addNested;
  }
};

} // namespace

template <class Real>
Stencil<Real>::Stencil(Index reach, bool isBidiagonal)
{
  const std::array<void (*)(Stencil&, bool), longestReach> byReach{Differences<Real, 1>::assignTo,
    Differences<Real, 1, 2>::assignTo, Differences<Real, 1, 2, 3>::assignTo,
    Differences<Real, 1, 2, 3, 4>::assignTo, Differences<Real, 1, 2, 3, 4, 5>::assignTo};
  byReach.at(reach - 1)(*this, isBidiagonal);
}

template struct Stencil<float>;
template struct Stencil<double>;

} // namespace simhdf::pencil
