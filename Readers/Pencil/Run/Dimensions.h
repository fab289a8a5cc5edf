/**
 * What a dim.dat says. The one in `data` describes the whole grid, and the one in `data/procN`
 * describes that rank's share.
 */
#pragma once

#include "Library/Base/Box.h"
#include "Library/Base/ValueType.h"
#include "Readers/Pencil/Run/TextFile.h"

namespace simhdf::pencil
{

struct Dimensions
{
  /// Counted from 0.
  Box interior;
  Index ghosts = 0;
  /// Pencil's mvar and maux.
  Index evolved = 0;
  Index auxiliary = 0;
  ValueType real = ValueType::Float32;
  /// The number of ranks along each axis; or, in a rank's file, its place among them, from 0.
  std::array<Index, 3> ranks{};
  /// Whether z varies more slowly than y with the number of the rank.
  bool zIsSlowest = true;
};

/// Throws unless every number is possible.
Dimensions parseDimensions(const TextFile& file);

} // namespace simhdf::pencil
