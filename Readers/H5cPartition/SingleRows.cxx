#include "Readers/H5cPartition/SingleRows.h"

namespace simhdf::h5c
{
namespace
{

bool mayBeSingleRow(const StoredArray& array)
{
  return array.isSound() && !array.isPartitioned && array.shape == Shape{1} && array.name != "time";
}

bool holdsOnePoint(const PartitionFile& file, const PartitionOptions& options)
{
  const auto hasMoreRows = [](const StoredArray& array)
  { return array.isBulk() && array.shape.front() != 1; };
  const auto isPlaneOfGrid = [](const StoredArray& array) { return volume(array.shape) > 9; };
  if (std::any_of(file.arrays.begin(), file.arrays.end(), hasMoreRows) ||
    std::any_of(file.arrays.begin(), file.arrays.end(), isPlaneOfGrid))
  {
    return false;
  }
  std::vector<StoredArray> arrays = file.arrays;
  for (StoredArray& array : arrays)
  {
    array.isSingleRow = mayBeSingleRow(array);
  }
  return !findCoordinates(arrays, options).empty();
}

} // namespace

std::vector<std::string> namesOfSingleRows(
  const std::vector<const PartitionFile*>& steps, const PartitionOptions& options)
{
  std::set<std::string> single;
  std::set<std::string> others;
  for (const PartitionFile* step : steps)
  {
    for (const StoredArray& array : step->arrays)
    {
      if (array.shape.size() == 1 && !array.isPartitioned)
      {
        (mayBeSingleRow(array) ? single : others).insert(array.name);
      }
    }
  }
  const bool takesAll = std::all_of(steps.begin(), steps.end(),
    [&](const PartitionFile* step) { return holdsOnePoint(*step, options); });
  std::vector<std::string> names;
  std::copy_if(single.begin(), single.end(), std::back_inserter(names),
    [&](const std::string& name) { return takesAll || others.count(name) > 0; });
  return names;
}

PartitionFile withSingleRows(PartitionFile step, const std::vector<std::string>& names)
{
  for (StoredArray& array : step.arrays)
  {
    array.isSingleRow =
      mayBeSingleRow(array) && std::binary_search(names.begin(), names.end(), array.name);
  }
  return step;
}

PartitionFile withOwnSingleRows(const PartitionFile& file, const PartitionOptions& options)
{
  return withSingleRows(file, namesOfSingleRows({&file}, options));
}

} // namespace simhdf::h5c
