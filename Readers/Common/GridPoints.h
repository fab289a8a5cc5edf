/**
 * Builds the points of a structured grid whose rows along x are straight lines. That holds for
 * Cartesian, cylindrical and spherical grids alike.
 */
#pragma once

#include "Library/Base/Box.h"
#include "Library/Base/ValueType.h"
#include "Library/Hdf5/Id.h"

#include <vtkPoints.h>
#include <vtkSmartPointer.h>

namespace simhdf
{

/// The point at distance `x` along the row is `start + x * direction`.
struct PointRow
{
  std::array<double, 3> start;
  std::array<double, 3> direction;
};

/// `type` is a float type. Threads call `rowAt` at once. Lack of memory is blamed on `source`.
vtkSmartPointer<vtkPoints> pointsInRows(const h5::Place& source, ValueType type, const Box& box,
  const std::function<double(Index i)>& distanceAt,
  const std::function<PointRow(Index j, Index k)>& rowAt);

} // namespace simhdf
