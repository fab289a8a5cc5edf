#include "Readers/H5c/Partition.h"

#include <algorithm>

namespace simhdf::h5c
{
namespace
{

constexpr const char* boundariesName = "__partition__";
constexpr const char* countsName = "__count__";
constexpr const char* offsetsName = "__offset__";

std::vector<Index> listIn(const h5::Dataset& list)
{
  if (list.size() == 0 || (list.shape().size() > 1 && list.shape().front() != list.size()))
  {
    list.fail("has the shape " + toString(list.shape()) + ", not an entry for each writer rank");
  }
  return list.integers();
}

void checkBoundaries(
  const h5::Dataset& list, const std::vector<Index>& boundaries, const h5::Dataset& data)
{
  if (boundaries.front() != 0)
  {
    list.fail(text("starts at ", boundaries.front(), ", but must start at 0"));
  }
  const auto fall = std::is_sorted_until(boundaries.begin(), boundaries.end());
  if (fall != boundaries.end())
  {
    list.fail(
      text("decreases from ", *(fall - 1), " to ", *fall, " at entry ", fall - boundaries.begin()));
  }
  if (boundaries.back() != data.shape().front())
  {
    list.fail(text("ends at ", boundaries.back(), ", but ", data.path(), " has ",
      data.shape().front(), " rows"));
  }
}

std::vector<Index> fromBoundaries(const h5::Dataset& list, const h5::Dataset& data)
{
  std::vector<Index> boundaries = listIn(list);
  checkBoundaries(list, boundaries, data);
  return boundaries;
}

std::vector<Index> fromCounts(
  const h5::Dataset& countList, const h5::Dataset& offsetList, const h5::Dataset& data)
{
  const std::vector<Index> counts = listIn(countList);
  std::vector<Index> boundaries = listIn(offsetList);
  if (counts.size() != boundaries.size())
  {
    countList.fail(
      text("has ", counts.size(), " entries, but ", offsetList.path(), " has ", boundaries.size()));
  }
  boundaries.push_back(data.shape().front());
  checkBoundaries(offsetList, boundaries, data);
  for (std::size_t rank = 0; rank < counts.size(); ++rank)
  {
    if (const Index room = boundaries[rank + 1] - boundaries[rank]; counts[rank] != room)
    {
      countList.fail(text("gives rank ", rank, " ", counts[rank], " rows, but ", offsetList.path(),
        " and ", data.path(), " leave it ", room));
    }
  }
  return boundaries;
}

h5::Dataset dataOf(const h5::Group& group)
{
  h5::Dataset data = group.dataset("data");
  if (data.shape().empty())
  {
    data.fail("is a single value, not rows");
  }
  return data;
}

bool hasUsualNames(const h5::Group& group)
{
  return group.has(boundariesName) || group.has(countsName) || group.has(offsetsName);
}

/// A build of h5fortran may rename the lists. They are then known by their content alone: all that
/// stands beside `data` is one or two lists of integers that divide its rows.
std::optional<std::vector<Index>> fromRenamedLists(const h5::Group& group)
{
  if (!group.has("data"))
  {
    return std::nullopt;
  }
  std::vector<std::string> names = group.memberNames();
  names.erase(std::remove(names.begin(), names.end(), "data"), names.end());
  for (std::size_t order = 0; order < names.size() && names.size() <= 2; ++order)
  {
    try
    {
      const h5::Dataset first = group.dataset(names[order]);
      if (!isFloat(first.type()))
      {
        return names.size() == 1
          ? fromBoundaries(first, dataOf(group))
          : fromCounts(first, group.dataset(names[1 - order]), dataOf(group));
      }
    }
    catch (const Error&)
    {
      // Not such lists, at least in this order.
    }
  }
  return std::nullopt;
}

} // namespace

bool isPartitionGroup(const h5::Group& group)
{
  return hasUsualNames(group) || fromRenamedLists(group);
}

Partition openPartition(const h5::Group& group)
{
  const h5::Dataset data = dataOf(group);
  if (group.has(boundariesName))
  {
    return {group, data, fromBoundaries(group.dataset(boundariesName), data)};
  }
  if (std::optional<std::vector<Index>> boundaries = fromRenamedLists(group))
  {
    return {group, data, std::move(*boundaries)};
  }
  if (!hasUsualNames(group))
  {
    group.placeOf(boundariesName).fail("is missing");
  }
  return {group, data, fromCounts(group.dataset(countsName), group.dataset(offsetsName), data)};
}

std::string noteOn(const h5::Object& object, const std::string& name)
{
  const std::optional<h5::Attribute> note = object.findAttribute(name);
  return note && note->isText() && note->size() == 1 ? note->text() : "";
}

std::string noteOn(const Partition& array, const std::string& name)
{
  const std::string onData = noteOn(array.data, name);
  return onData.empty() ? noteOn(array.group, name) : onData;
}

} // namespace simhdf::h5c
