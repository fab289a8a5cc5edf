/**
 * The local directions of a coordinate system in Cartesian space, and vectors and tensors turned
 * from them into it. In all three systems the directions are the same along a row in x.
 */
#pragma once

#include "Core/GridPoints.h"
#include "Library/Base/Range.h"
#include "Readers/Pencil/Run/Run.h"

namespace simhdf::pencil
{

/// The values of some points, one component after another.
template <class Real>
struct LocalValues
{
  const Real* first;
  Index count;
  /// From one component of a point to its next.
  Index componentStride;
  /// From one point to the next.
  Index pointStride = 1;

  Real at(Index point, Index component) const
  {
    return first[point * pointStride + component * componentStride];
  }
};

class Frame
{
public:
  Frame(System system, double y, double z);

  /// The Cartesian line on which the points with this y and z lie.
  PointRow row() const { return {start_, directions_[0]}; }

  using Vector = std::array<double, 3>;

  /// The components of a Cartesian vector on the local directions.
  Vector toLocal(const Vector& cartesian) const;

  /// Joins the `components` of a vector or tensor, which are 3, 6 or 9, into Cartesian tuples.
  template <class Real>
  void toCartesian(int components, const LocalValues<Real>& local, Real* tuples) const;

private:
  template <class Real>
  void turnTensors(int components, const LocalValues<Real>& local, Real* tuples) const;

  bool turns_;
  Vector start_{};
  std::array<Vector, 3> directions_{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
};

} // namespace simhdf::pencil
