/**
 * An array that ranks wrote in parallel: a group with their rows joined in `data`, and the row at
 * which each rank starts in `__partition__`.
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

  Index writerCount() const { return static_cast<Index>(boundaries.size()) - 1; }
  Range rowsOf(Index rank) const { return {boundaries[rank], boundaries[rank + 1]}; }
};

/// Also true for a damaged one, so that opening it reports the damage.
bool isPartitionGroup(const h5::Group& group);

/// Takes the older `__count__` and `__offset__` too, and either form under other names.
Partition openPartition(const h5::Group& group);

/// The text of an attribute that users put on the data or on its group; empty if there is none.
std::string noteOn(const h5::Object& object, const std::string& name);
std::string noteOn(const Partition& array, const std::string& name);

} // namespace simhdf::h5c
