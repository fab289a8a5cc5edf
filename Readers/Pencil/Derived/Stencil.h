/**
 * Pencil's centred differences along a row of points. Their order is twice their reach.
 *
 *   stencil.addFirst(sum, +1, weights, values, strideInY, count);
 *
 * Each adds `sign` times its weights times the difference by index to `sum`. `values` points at the
 * row's first point, in a buffer that has `reach` more points on all sides.
 */
#pragma once

#include "Library/Base/Range.h"

namespace simhdf::pencil
{

template <class Real>
struct Stencil
{
  /// From 1 to `longestReach`. With `isBidiagonal`, a mixed derivative uses only the diagonals, as
  /// Pencil does by default; otherwise it is one first derivative of another.
  Stencil(Index reach, bool isBidiagonal);

  using First = void (*)(
    Real* sum, Real sign, const Real* weights, const Real* values, Index stride, Index count);
  using Mixed = void (*)(Real* sum, Real sign, const Real* weights, const Real* otherWeights,
    const Real* values, Index stride, Index otherStride, Index count);

  First addFirst = nullptr;
  /// It squares its weights.
  First addSecond = nullptr;
  Mixed addMixed = nullptr;
};

inline constexpr Index longestReach = 5;

} // namespace simhdf::pencil
