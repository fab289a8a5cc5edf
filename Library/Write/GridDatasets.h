/**
 * The datasets of arrays with the layout Boxes.
 *
 * VTK's reader wants them without a snapshot axis in a file of one step, and with one otherwise.
 * Changing between the two copies no values: the new dataset lists the old one's chunks.
 */
#pragma once

#include "Library/Write/Share.h"
#include "Library/Write/Target.h"

namespace simhdf::writing
{

/// Adds a snapshot of NaN or 0, which takes no space until its chunks are written. A new dataset
/// gets chunks that suit the `claims`, and a snapshot axis if it `willGrow`.
Placement addSnapshot(const Target& target, const std::vector<Claim>& claims, bool willGrow);

/// Gives a new snapshot those `tiles` of an earlier one.
void shareTiles(
  const Target& target, Index from, const Placement& to, const std::vector<Box>& tiles);

/// Replaces the dataset by one that has only that snapshot, with or without a snapshot axis.
void keepOnlySnapshot(const Target& target, Index snapshot, bool hasSnapshotAxis);

/// Adds a snapshot in which every byte is `value`, and gives its number.
Index addUniformSnapshot(const Target& target, std::uint8_t value);

} // namespace simhdf::writing
