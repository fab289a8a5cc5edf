/**
 * The shape rules of VTKHDF's three types of grid: where a box of the grid lies in a dataset.
 *
 *   vtkhdf::Grid grid = vtkhdf::Grid::of(Box::fromExtent(wholeExtent));
 *   Slab inDataset = grid.slabOf(array.form, cells, snapshot);
 *
 * Boxes are in the grid's own indices. A buffer that holds such a slab has VTK's order for the box.
 */
#pragma once

#include "Library/Base/Box.h"
#include "Library/Vtkhdf/Names.h"

#include <optional>

namespace simhdf::vtkhdf
{

/// The axes of a dataset of coordinates, point data or cell data.
struct Form
{
  Location location = Location::Point;
  bool hasSnapshotAxis = false;
  bool hasOnePointAxes = false;
  bool hasComponentAxis = false;
  int components = 1;

  /// The form that VTK's reader takes.
  static Form standard(Location location, int components, bool hasSnapshotAxis);
};

struct Grid
{
  /// The points, with the indices and the axes that the writer was given.
  Box extent;
  /// The attribute Dimensions: the same sizes, though the one-point axes may be elsewhere.
  std::array<Index, 3> dimensions{};

  /// Declares the one-point axes last, the only place where VTK before 9.7.2 reads them right.
  static Grid of(const Box& extent);

  bool hasOnePointAxesLast() const;

  /// All the points, or for Location::Cell all the cells.
  Box whole(Location location) const;

  /// `box` may reach past the grid's upper ends, as a chunk does.
  Slab slabOf(const Form& form, const Box& box, Index snapshot) const;
  Shape shapeOf(const Form& form, Index snapshots) const;

  /// The box at the grid's lowest corner whose slab has the shape `shape`.
  Box boxOf(const Form& form, const Shape& shape) const;

  /// The form of a dataset of that shape, if it fits the grid. Where it fits both with and without
  /// a snapshot axis, `isTemporal` decides.
  std::optional<Form> formOf(Location location, const Shape& shape, bool isTemporal) const;
};

} // namespace simhdf::vtkhdf
