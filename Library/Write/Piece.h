/**
 * The region library's own view of what a caller gives it.
 */
#pragma once

#include "Library/Base/ValueType.h"
#include "Library/Vtkhdf/Grid.h"

#include <cstddef>
#include <tuple>

namespace simhdf::region
{

/// A checked Block: `taken` is not empty, and lies within both `held` and the grid.
struct Piece
{
  const std::byte* values;
  Box held;
  Box taken;
};

/// What all ranks know of a piece.
struct Claim
{
  int rank;
  /// Its position among its rank's pieces.
  int piece;
  Box box;
};

/// Rank 0's decision on where one snapshot of an array goes.
struct Placement
{
  /// False if the file already has these values, and nothing else here is set.
  bool isStored = false;
  std::string datasetPath;
  vtkhdf::Form form;
  ValueType type{};
  Index snapshot = 0;
  /// The first tile. A tile is a chunk, or when compressed, a chunk for each component.
  Box tile;
  int compressionLevel = 0;

  Index tupleSize() const { return sizeOf(type) * form.components; }

  auto members()
  {
    return std::tie(isStored, datasetPath, form, type, snapshot, tile, compressionLevel);
  }
};

/// A tile whose values are all in one place. It may reach past the grid's upper ends.
struct Tile
{
  Box box;
  const std::byte* values;
};

} // namespace simhdf::region
