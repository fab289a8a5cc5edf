/**
 * Tells the arrays of a step with one particle from scalars, which may have the shape (1) too.
 *
 *   const PartitionFile step = withSingleRows(file, namesOfSingleRows(allSteps, options));
 */
#pragma once

#include "Readers/H5cPartition/PartitionFile.h"

namespace simhdf::h5c
{

/// Those that are (1) in one step and of another length in another; or, if no step holds more than
/// one point, all that are (1). They are sorted.
std::vector<std::string> namesOfSingleRows(
  const std::vector<const PartitionFile*>& steps, const PartitionOptions& options);

PartitionFile withSingleRows(PartitionFile step, const std::vector<std::string>& names);

/// For a file that is looked at without its series.
PartitionFile withOwnSingleRows(const PartitionFile& file, const PartitionOptions& options);

} // namespace simhdf::h5c
