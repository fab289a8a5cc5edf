/**
 * The properties of vtkH5cPartitionReader, whose header explains them.
 */
#pragma once

#include "Readers/H5c/FieldReading.h"

namespace simhdf::h5c
{

struct PartitionOptions
{
  /// The axes besides components: 1 for points, 2 or 3 for a grid, 0 to decide from the shapes.
  std::size_t axes = 0;
  /// "Auto", "None", an array, or two or three with commas between.
  std::string coordinates = "Auto";
  std::string gridFile;
  Index haloLayers = 0;
  bool sharedPlanes = false;
  TensorOptions tensors;
  std::array<double, 3> origin{0, 0, 0};
  std::array<double, 3> spacing{1, 1, 1};
  bool partitionIds = false;
  bool simplestGrid = false;

  bool namesCoordinates() const
  {
    return !coordinates.empty() && coordinates != "Auto" && coordinates != "None";
  }
};

} // namespace simhdf::h5c
