/**
 * The local directions of a coordinate system in Cartesian space, and vectors and tensors turned
 * from them into it. In all three systems the directions are the same along a row in x.
 */
#pragma once

#include "Library/Base/Range.h"
#include "Readers/Common/GridPoints.h"
#include "Readers/Pencil/Run.h"

namespace simhdf::pencil
{

class Frame
{
public:
  Frame(System system, double y, double z);

  /// The Cartesian line on which the points with this y and z lie.
  PointRow row() const { return {start_, directions_[0]}; }

  /// Joins `count` values of each of 3, 6 or 9 `components` into Cartesian tuples. The values of
  /// one component start `stride` after those of the one before.
  template <class Real>
  void toCartesian(
    int components, const Real* local, Index stride, Index count, Real* tuples) const;

private:
  using Vector = std::array<double, 3>;

  template <class Real>
  void turnTensors(
    int components, const Real* local, Index stride, Index count, Real* tuples) const;

  bool turns_;
  Vector start_{};
  std::array<Vector, 3> directions_{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
};

} // namespace simhdf::pencil
