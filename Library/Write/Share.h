/**
 * What a rank brings to a call that writes, in the terms of the file.
 */
#pragma once

#include "Library/Base/Buffer.h"
#include "Library/Base/Packing.h"
#include "Library/Vtkhdf/Contents.h"

#include <cstddef>

namespace simhdf::writing
{

/// Tuples in the caller's memory. Rows count as a box along x, from 0.
struct Source
{
  /// Null for rows of zeros.
  const std::byte* values;
  Box held;
  /// Not empty, and within `held`.
  Box taken;
  /// Only rows may have another type than their dataset, or ids that count from other than 0.
  ValueType type;
  Index firstId = 0;
};

/// An array in a session: the number of its block's definition, its location and its name.
struct ArrayId
{
  std::size_t block = 0;
  vtkhdf::Location location{};
  std::string name;

  bool operator<(const ArrayId& other) const
  {
    return std::tie(block, location, name) < std::tie(other.block, other.location, other.name);
  }
  auto members() { return std::tie(block, location, name); }
};

/// What all ranks must say alike of an array.
struct Declaration
{
  std::size_t block = 0;
  /// Without a stored name or entries.
  vtkhdf::Array array;
  /// Whether it holds for all steps even though it is given inside one.
  bool isStatic = false;
  /// Whether it is stored or reused only together with the array before it in the call.
  bool joinsPrevious = false;

  ArrayId id() const { return {block, array.location(), array.name}; }
};

/// One rank's share of one array.
struct Share : Declaration
{
  /// For the layouts Boxes and Rows.
  std::vector<Source> sources = {};
  /// What the sources point into, if that is not the caller's memory.
  std::shared_ptr<Buffer> ownedValues = {};
  /// For the layout Whole, where the ranks' shares are joined. Each text ends in a zero byte.
  Bytes values = {};
  /// An array that no rank needs is left out.
  bool isNeeded = true;
  /// Throws if the values are unsound. It runs only if they are to be stored.
  std::function<void()> check = {};
};

/// What rank 0 knows of a source.
struct Claim
{
  int rank;
  /// Its position among its rank's sources.
  int source;
  Box box;
  /// For rows: the dataset's row in which the source begins.
  Index firstRow = 0;
};

/// Rank 0's decision on where one snapshot of an array goes.
struct Placement
{
  /// Below /VTKHDF.
  std::string path;
  vtkhdf::Layout layout{};
  vtkhdf::Grid grid;
  vtkhdf::Form form;
  ValueType type{};
  /// The snapshot, or the first row.
  Index offset = 0;
  /// All the points, cells or rows of the snapshot.
  Box whole;
  /// The dataset's first tile. A tile is a chunk, or when compressed, a chunk for each component.
  Box tile;
  int compressionLevel = 0;

  Index tupleSize() const { return sizeOf(type) * form.components; }

  /// The chunk of that component of a tile.
  Slab chunkAt(const Box& box, int component) const
  {
    Slab chunk = layout == vtkhdf::Layout::Boxes ? grid.slabOf(form, box, offset)
      : form.hasComponentAxis                    ? Slab{box[0], {0, form.components}}
                                                 : Slab{box[0]};
    chunk.back().begin += component;
    return chunk;
  }
};

inline Box boxOfRows(Range rows)
{
  return {{rows, {0, 1}, {0, 1}}};
}

inline Source sourceOfRows(const void* values, Index count, ValueType type)
{
  return {
    static_cast<const std::byte*>(values), boxOfRows({0, count}), boxOfRows({0, count}), type};
}

} // namespace simhdf::writing
