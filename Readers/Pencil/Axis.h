/**
 * The coordinates along one axis of a snapshot. Index 0 is the first interior point, so the lower
 * ghost zone has negative indices.
 */
#pragma once

#include "Library/Base/ValueType.h"
#include "Readers/Pencil/Run/Parameters.h"

#include <array>
#include <optional>
#include <tuple>
#include <vector>

namespace simhdf::pencil
{

struct Axis
{
  /// In the interior.
  Index points = 1;
  ValueType type = ValueType::Float64;
  /// The interior's, with the same number of ghosts at both ends. By default a coordinate is its
  /// index.
  std::vector<double> coordinates;
  /// Pencil's dx_1 and dx_tilde for the interior; empty if they are not stored.
  std::vector<double> inverseSpacings;
  std::vector<double> stretching;
  /// The lower and upper side of the run's box.
  std::optional<std::array<double, 2>> sides;

  /// Beyond what is stored, the outermost spacing goes on.
  double at(Index index) const;

  /// The mean distance between interior points; 0 for a single point.
  double meanSpacing() const;

  /// Whether the interior points are evenly spaced.
  bool isEven() const;

  /// Whether one more step would lead from the last interior point round a circle to the first.
  bool lacksOneStepOfCircle() const;

  /// Where the cell around point `index` begins. With `isCentred`, as on a periodic axis, the end
  /// points lie half a step inside the box; otherwise they lie on its sides and have half a cell.
  double lowerFace(Index index, bool isCentred) const;

  auto members() { return std::tie(points, type, coordinates, inverseSpacings, stretching, sides); }
};

using Axes = std::array<Axis, 3>;

/// For axes whose file does not give the sides of the box, takes them from xyz0 and Lxyz.
void addSidesOfBox(Axes& axes, const Parameters& parameters);

/// It allows for the rounding in Pencil's own grids, which in single precision is several units in
/// the last place.
bool areEvenlySpaced(const std::vector<double>& values, ValueType stored);

/// `values` without the ghosts at both ends.
std::vector<double> interiorOf(const std::vector<double>& values, Index points);

} // namespace simhdf::pencil
