/**
 * The datasets that hold an array's values: creating them, adding to them and copying them.
 * `root` is a group with the layout of /VTKHDF.
 */
#pragma once

#include "Library/Transaction/Transaction.h"
#include "Library/Vtkhdf/Contents.h"
#include "Library/Write/Piece.h"

namespace simhdf::region
{

/// It has no snapshot yet, or without a snapshot axis, no chunk.
h5::Dataset createGridDataset(const h5::Group& root, const vtkhdf::Grid& grid,
  const vtkhdf::Array& array, const Box& tile, int compressionLevel);

/// Adds a snapshot of NaN or 0, which takes no space until its chunks are written.
Placement addSnapshot(
  const h5::Dataset& dataset, const vtkhdf::Grid& grid, const vtkhdf::Array& array);

/// For first values of those sizes, with or without room for more. Sets the array's form.
h5::Dataset createFieldDataset(
  const h5::Group& root, vtkhdf::Array& array, const vtkhdf::Entry& sizes, bool canGrow);

/// `values` are numbers, or `const char*` for text. Gives the offset of the first tuple.
Index addFieldValues(const h5::Dataset& dataset, const vtkhdf::Array& array,
  const vtkhdf::Entry& sizes, const void* values);

/// Makes a dataset in `root` that has `entry` of `source` and nothing else, with or without room
/// for more. `array` describes the source before, and the copy after.
void copyEntry(const h5::Transaction& change, const h5::Dataset& source, const h5::Group& root,
  const vtkhdf::Grid& grid, vtkhdf::Array& array, const vtkhdf::Entry& entry, bool canGrow);

} // namespace simhdf::region
