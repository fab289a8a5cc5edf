/**
 * Builds the points of a structured grid whose rows along x are straight lines. That holds for
 * Cartesian, cylindrical and spherical grids alike.
 */
#pragma once

#include "Core/Arrays.h"
#include "Library/Base/Box.h"
#include "Library/Hdf5/Id.h"

#include <vtkPoints.h>

namespace simhdf
{

/// Points on the same memory, unless `coordinates` are integers, which become doubles.
vtkSmartPointer<vtkPoints> pointsOf(vtkDataArray* coordinates);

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

/// Doubles. `direction` is by rows, and index 0 lies at `origin`.
vtkSmartPointer<vtkPoints> pointsOfImage(const h5::Place& source, const Box& extent,
  const std::array<double, 3>& origin, const std::array<double, 3>& spacing,
  const std::array<double, 9>& direction);

} // namespace simhdf
