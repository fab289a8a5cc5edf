/**
 * Decides which piece of a grid writes each point or cell, where pieces overlap.
 *
 * Every index that any piece holds goes to exactly one. Pieces that do not flag it as a ghost come
 * first, and among equals the earlier piece wins.
 */
#pragma once

#include "Library/Base/Box.h"

namespace simhdf::pipeline
{

/// A piece's points, or its cells.
struct Holding
{
  Box held;
  /// The part of `held` without its ghost layers.
  Box core;
};

/// The boxes that piece `own` of all the ranks' `pieces` writes.
std::vector<Box> ownedBoxes(const std::vector<Holding>& pieces, std::size_t own);

} // namespace simhdf::pipeline
