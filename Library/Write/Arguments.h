/**
 * Checks what a caller of the region library passes, and puts it in the library's own terms.
 * `file` is the name for messages.
 */
#pragma once

#include "Library/Vtkhdf/Contents.h"
#include "Library/Write/Piece.h"
#include <simhdf/StructuredGridFile.h>

namespace simhdf::region
{

Extent extentOf(const Box& box);
NumberType numberTypeOf(ValueType type);

vtkhdf::Grid checkedGrid(const std::string& file, const Extent& extent);
void checkOptions(const std::string& file, const WriteOptions& options);

/// Whether the ranks are to write through parallel HDF5.
bool choosesParallel(const std::string& file, BackEnd backEnd);

vtkhdf::Array checkedArray(const std::string& file, const GridArray& given);
vtkhdf::Array checkedArray(const std::string& file, const FieldArray& given);

/// The blocks that are not empty. `whole` is all the points, or all the cells.
std::vector<Piece> checkedPieces(const std::string& file, const vtkhdf::Array& array,
  const std::vector<Block>& blocks, const Box& whole, int rank);

} // namespace simhdf::region
