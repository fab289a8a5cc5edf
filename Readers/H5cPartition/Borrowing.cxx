#include "Readers/H5cPartition/Borrowing.h"

#include "Readers/H5cPartition/BlockShape.h"

namespace simhdf::h5c
{
namespace
{

/// The arrays of a step that have no coordinates in or above their own group.
class Needs
{
public:
  Needs(const PartitionFile& step, const PartitionOptions& options)
    : options_(options)
    , ownGroups_(groupsWithCoordinates(step, options))
  {
    for (const StoredArray& array : step.arrays)
    {
      names_.insert(array.name);
      std::vector<std::string> above{parentOf(array.name)};
      while (!above.back().empty() && ownGroups_.count(above.back()) == 0)
      {
        above.push_back(parentOf(above.back()));
      }
      if (array.isBulk() && ownGroups_.count(above.back()) == 0)
      {
        arrays_.push_back(&array);
        above.pop_back();
        for (const std::string& group : above)
        {
          groups_.insert({group, lastPartOf(group)});
        }
      }
    }
  }

  bool hasNoCoordinates() const { return ownGroups_.empty(); }

  bool couldUse(const Coordinates& other) const
  {
    const auto isOwn = [this](const StoredArray* array) { return names_.count(array->name) > 0; };
    return !arrays_.empty() && std::none_of(other.arrays.begin(), other.arrays.end(), isOwn);
  }

  /// Whether a path or a shape ties an array to these coordinates.
  bool callFor(const Coordinates& other) const
  {
    const std::string group = other.group();
    if (groups_.count(group) + groups_.count(parentOf(group)) + groups_.count(lastPartOf(group)) >
      0)
    {
      return true;
    }
    try
    {
      const BlockShape shape = shapeFromCoordinates("", other, arrays_, options_);
      return std::any_of(arrays_.begin(), arrays_.end(),
        [&](const StoredArray* array) { return shape.fitOf(*array).isOnMesh(); });
    }
    catch (const Error&)
    {
      return false;
    }
  }

private:
  const PartitionOptions& options_;
  std::set<std::string> ownGroups_;
  std::set<std::string> names_;
  ArrayList arrays_;
  /// The groups that those lie in, by their paths and by the last parts of them.
  std::set<std::string> groups_;
};

void borrow(
  const PartitionFile& source, bool takesAny, const PartitionOptions& options, PartitionFile& step)
{
  const Needs needs(step, options);
  std::vector<StoredArray> borrowed;
  for (const Coordinates& other : findCoordinates(source.arrays, options))
  {
    const bool isWanted =
      needs.couldUse(other) && (takesAny ? needs.hasNoCoordinates() : needs.callFor(other));
    for (const StoredArray* array : isWanted ? other.arrays : ArrayList())
    {
      borrowed.emplace_back(*array).borrowedFrom = source.path;
    }
  }
  step.arrays.insert(step.arrays.end(), borrowed.begin(), borrowed.end());
}

} // namespace

std::set<std::string> groupsWithCoordinates(
  const PartitionFile& file, const PartitionOptions& options)
{
  std::set<std::string> groups;
  for (const Coordinates& coordinates : findCoordinates(file.arrays, options))
  {
    if (coordinates.isNamed || !options.namesCoordinates())
    {
      groups.insert(coordinates.group());
    }
  }
  return groups;
}

PartitionFile withCoordinatesOf(const std::vector<const PartitionFile*>& sources,
  PartitionFile step, const PartitionOptions& options)
{
  for (const PartitionFile* source : sources)
  {
    borrow(*source, false, options, step);
  }
  // Coordinates that fit nothing lead to a message, where none would lead to a box of indices.
  if (!sources.empty())
  {
    borrow(*sources.front(), true, options, step);
  }
  return step;
}

} // namespace simhdf::h5c
