/**
 * Gives a step the coordinates that it lacks, from the grid file or from earlier steps.
 */
#pragma once

#include "Readers/H5cPartition/PartitionFile.h"

namespace simhdf::h5c
{

/// The groups in which a file has coordinates that the property Coordinates allows.
std::set<std::string> groupsWithCoordinates(
  const PartitionFile& file, const PartitionOptions& options);

/// `step`, with those coordinates of the `sources` that its arrays have a use for. The first source
/// that has a block's coordinates gives them.
PartitionFile withCoordinatesOf(const std::vector<const PartitionFile*>& sources,
  PartitionFile step, const PartitionOptions& options);

} // namespace simhdf::h5c
