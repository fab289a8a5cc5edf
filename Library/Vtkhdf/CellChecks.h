/**
 * Checks the cells of one part of an unstructured grid, before they are stored or VTK sees them.
 *
 *   vtkhdf::checkCells({pointCount, types, cellCount, {offsets, connectivity}}, place);
 *
 * Nothing else does: to VTK, a wrong id is a crash or a wrong picture further on.
 */
#pragma once

#include "Library/Base/ValueType.h"
#include "Library/Hdf5/Id.h"

namespace simhdf::vtkhdf
{

inline constexpr std::uint8_t polyhedronType = 42;

/// Integers of 32 or 64 bits.
struct IdArray
{
  const void* values = nullptr;
  ValueType type = ValueType::Int32;
  Index count = 0;
};

/// List n has the `ids` from `offsets[n]` up to `offsets[n + 1]`.
struct IdLists
{
  IdArray offsets;
  IdArray ids;
};

struct PartCells
{
  Index pointCount = 0;
  const std::uint8_t* types = nullptr;
  Index cellCount = 0;
  IdLists cellPoints;
  /// Without polyhedra these two have no offsets.
  IdLists cellFaces = {};
  IdLists facePoints = {};
  /// What all ids and offsets count from.
  Index firstId = 0;
};

/// Whether VTK has a class for that code.
bool isKnownCellType(std::uint8_t type);

/// Throws with `place` and the cause. A type that is not known passes with any number of points.
void checkCells(const PartCells& cells, const h5::Place& place);

} // namespace simhdf::vtkhdf
