/**
 * The points of a grid that only implies them, written out: x fastest, with three components.
 */
#pragma once

#include "Core/Arrays.h"
#include "Library/Base/Box.h"

namespace simhdf
{

/// Doubles. `direction` is by rows, and index 0 lies at `origin`.
ArrayPointer pointsOfImage(const Box& extent, const std::array<double, 3>& origin,
  const std::array<double, 3>& spacing, const std::array<double, 9>& direction);

/// `type` is one of the two floats.
ArrayPointer pointsOfAxes(const std::array<std::vector<double>, 3>& axes, ValueType type);

} // namespace simhdf
