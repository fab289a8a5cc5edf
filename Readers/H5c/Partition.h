/**
 * An array that ranks wrote in parallel: a group with their blocks joined in `data`, and the rows
 * at which each block starts in `__partition__`.
 *
 *   if (isPartitionGroup(group)) { const Partition array = openPartition(group); ... }
 */
#pragma once

#include "Library/Hdf5/Objects.h"

namespace simhdf::h5c
{

struct Partition
{
  h5::Group group;
  h5::Dataset data;
  /// One more than there were writer ranks: from 0, never falling, to the rows of `data`.
  std::vector<Index> boundaries;

  Index blockCount() const { return static_cast<Index>(boundaries.size()) - 1; }
  Range block(Index rank) const { return {boundaries[rank], boundaries[rank + 1]}; }
};

/// Also true for one that is damaged, so that its fault is reported and not passed over.
bool isPartitionGroup(const h5::Group& group);

/// Takes the older `__count__` and `__offset__` too, and either form under other names.
Partition openPartition(const h5::Group& group);

/// The text of an attribute that users put on the data or on its group; empty if there is none.
std::string noteOn(const h5::Object& object, const std::string& name);
std::string noteOn(const Partition& array, const std::string& name);

} // namespace simhdf::h5c
