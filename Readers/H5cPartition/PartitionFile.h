/**
 * Describes a file of partition groups: its time, and the shape and division of each group.
 *
 * A damaged group is described by its fault, which is an error only while the group is selected.
 */
#pragma once

#include "Readers/Common/FileSeries.h"

namespace simhdf::h5c
{

struct GroupSummary
{
  /// As users see it: the path without its first slash.
  std::string name;
  std::string path;
  /// A whole error message, if the group is damaged.
  std::string fault;

  Shape shape;
  /// In lower case; empty if there is none.
  std::string attributeType;
  bool hasOneRowPerRank = false;
  Index filledBlocks = 0;
  Index shortestFilledBlock = 0;
};

struct PartitionFile
{
  std::string path;
  std::vector<GroupSummary> groups;
};

bool hasPartitionGroups(const h5::Group& root);

/// `timePath` is "Auto", or the path of a dataset or attribute. The layout is a PartitionFile.
FileSummary summarizePartitionFile(const h5::Group& root, const std::string& timePath);

} // namespace simhdf::h5c
