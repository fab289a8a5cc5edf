/**
 * Decides from the shapes alone what a file without coordinates holds: points or a grid, and
 * whether an array's last extent is an axis or components. docs/partition-reader.md gives the
 * rules.
 */
#pragma once

#include "Readers/H5cPartition/BlockShape.h"

namespace simhdf::h5c
{

/// The `selected` arrays set the shape, with those `needed` for derived ones; `all` serve as
/// evidence. Damaged ones play no part. Throws if the shapes leave it open.
BlockShape guessShape(const std::string& file, const ArrayList& all, const ArrayList& selected,
  const ArrayList& needed, const PartitionOptions& options);

} // namespace simhdf::h5c
