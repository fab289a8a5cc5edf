/**
 * Describes a file of partition groups or plain datasets: its time, and the shape of each array.
 */
#pragma once

#include "Readers/H5cPartition/Coordinates.h"

namespace simhdf::h5c
{

struct PartitionFile
{
  std::string path;
  std::vector<StoredArray> arrays;

  bool hasPartitionGroups() const;

  auto members() { return std::tie(path, arrays); }
};

bool hasPartitionGroups(const h5::Group& root);

/// Whether it has the marks of a format that has a reader of its own, here or elsewhere.
bool isOfOtherFormat(const h5::Group& root);

PartitionFile describePartitionFile(const h5::Group& root, const PartitionOptions& options);

/// The numeric attributes of the root, with the names that users see.
std::vector<std::pair<std::string, h5::Attribute>> attributesForFieldData(const h5::Group& root);

/// `timePath` is "Auto", or the path of a dataset or attribute. Nothing if Auto finds no time.
std::optional<double> findTime(const h5::Group& root, const std::string& timePath);

} // namespace simhdf::h5c
