/**
 * Divides a file's arrays among its blocks, by their paths. Each group with coordinates makes a
 * block, which takes all that lies in it, and in the groups above it that hold no other block.
 */
#pragma once

#include "Readers/H5cPartition/Coordinates.h"

namespace simhdf::h5c
{

struct ArrayGroup
{
  /// All in one group. Empty for the one block of a file without coordinates.
  std::vector<Coordinates> candidates;
  /// The lowest group that holds the coordinates and the arrays; empty for the root.
  std::string path;
  /// With the coordinates, in the order of the file.
  ArrayList arrays;
};

struct Grouping
{
  /// At least one, in the natural order of their paths.
  std::vector<ArrayGroup> blocks;
  /// Those that no path ties to a block.
  ArrayList others;
};

Grouping groupArrays(const std::vector<StoredArray>& arrays, const std::vector<Coordinates>& found);

/// The name from the block down: "u" for "b1/u", and "flow/u" for "flow/b1/u".
std::string nameInBlock(const std::string& name, const std::string& blockPath);

} // namespace simhdf::h5c
