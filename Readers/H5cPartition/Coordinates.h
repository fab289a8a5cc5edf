/**
 * Finds the arrays of a file that may hold its points, by their names.
 *
 *   for (const Coordinates& candidate : findCoordinates(arrays, options)) { ... }
 */
#pragma once

#include "Readers/H5cPartition/PartitionOptions.h"
#include "Readers/H5cPartition/StoredArray.h"

namespace simhdf::h5c
{

struct Coordinates
{
  /// One array whose last axis is the components; or x, y and perhaps z.
  ArrayList arrays;
  /// The property Coordinates names it.
  bool isNamed = false;

  std::string group() const { return parentOf(arrays.front()->name); }
  bool has(const StoredArray& array) const;
  /// As the property Coordinates would name it.
  std::string label() const;
};

/// Those that the property names, and those with a usual name in the other groups. A group has
/// several only if it has several of the same standing, such as both coords and xyz.
std::vector<Coordinates> findCoordinates(
  const std::vector<StoredArray>& arrays, const PartitionOptions& options);

/// Whether it has the shape of coordinates: up to three axes, then up to three components.
bool couldBeCoordinates(const StoredArray& array);

/// Whether all its extents but one are 1, as those of one axis of a grid are.
bool isOneLine(const StoredArray& array);

} // namespace simhdf::h5c
