/**
 * The coordinates along one axis of a snapshot. Index 0 is the first interior point, so the lower
 * ghost zone has negative indices.
 */
#pragma once

#include "Library/Hdf5/Objects.h"

namespace simhdf::pencil
{

class Axis
{
public:
  /// From the group `grid`, with or without ghosts. If there is none, a coordinate is its index.
  Axis(const std::optional<h5::Group>& grid, std::size_t axis, Index interiorPoints);

  /// Beyond what is stored, the outermost spacing goes on.
  double at(Index index) const;

  /// Pencil's `dx_1` for the interior points. Throws if it is not stored.
  std::vector<double> inverseSpacings(const h5::Group& root) const;

  ValueType type() const { return type_; }
  const std::vector<double>& stored() const { return coordinates_; }

  /// Whether one more step would lead from the last interior point round a circle to the first.
  bool lacksOneStepOfCircle() const;

private:
  Index ghostsIn(const h5::Dataset& values) const;

  std::optional<h5::Group> grid_;
  std::string name_;
  Index points_;
  Index ghosts_ = 0;
  ValueType type_ = ValueType::Float64;
  std::vector<double> coordinates_;
};

} // namespace simhdf::pencil
