/**
 * The points of one block: how many there are along each axis, which arrays place them, and whether
 * another array belongs to the points, the cells or the faces between them.
 *
 *   const BlockShape shape = shapeFromCoordinates(file, coordinates, arrays, options);
 *   switch (shape.fitOf(array).place) { ... }
 */
#pragma once

#include "Readers/H5cPartition/AxisOrder.h"
#include "Readers/H5cPartition/Coordinates.h"
#include "Readers/H5cPartition/StoredRows.h"

namespace simhdf::h5c
{

struct Fit
{
  enum Place : std::uint8_t
  {
    Nowhere,
    IsCoordinates,
    Points,
    Cells,
    Faces,
    Field
  };

  Place place = Nowhere;
  Trimming trimming{};
  /// For faces: the stored axis across them, 0 for the fastest.
  std::size_t faceAxis = 0;
  bool hasComponentsFirst = false;

  bool isOnMesh() const { return place == Points || place == Cells || place == Faces; }
};

struct BlockShape
{
  /// Slowest axis first. Empty if there is nothing but field data.
  Shape points;
  bool isGrid = false;
  /// The array that has set the shape, or null.
  const StoredArray* leader = nullptr;
  /// What is dropped from the rows of point arrays.
  Trimming trimming;

  /// Without any arrays, Origin and Spacing place the points.
  Coordinates coordinates;
  /// Whether each of them is one axis of the grid.
  bool hasAxes = false;
  /// Whether they are one array, whose first axis is the components.
  bool hasComponentsFirst = false;
  AxisOrder order;

  /// The points along x, y and z.
  Box box() const;
  Shape cells() const;

  Fit fitOf(const StoredArray& array) const;

  /// What is wrong with an array that fits nowhere, for a message about it.
  std::string whyNoFit(const StoredArray& array) const;
};

/// `arrays` are those that may lie on the points. They tell axes from particles, and in which order
/// the axes are stored. Throws if the coordinates are damaged or have no such shapes.
BlockShape shapeFromCoordinates(const std::string& file, const Coordinates& coordinates,
  const ArrayList& arrays, const PartitionOptions& options);

/// `"a (5, 4)", "b (3)"`, for messages.
std::string shapesOf(const ArrayList& arrays);

Shape cellsBetween(Shape points);

} // namespace simhdf::h5c
