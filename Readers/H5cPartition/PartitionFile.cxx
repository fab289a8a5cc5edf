#include "Readers/H5cPartition/PartitionFile.h"

#include "Library/Base/Limits.h"
#include "Readers/H5c/Partition.h"
#include "Readers/H5c/Snapshot.h"

namespace simhdf::h5c
{
namespace
{

/// Visits each wanted group until `visit` says to stop. Other groups are entered once, however many
/// links lead to them.
class GroupWalk
{
public:
  using Test = std::function<bool(const h5::Group&)>;

  GroupWalk(Test isWanted, Test visit)
    : isWanted_(std::move(isWanted))
    , visit_(std::move(visit))
  {
  }

  bool enter(const h5::Group& parent, int depth = 0)
  {
    if (!entered_.insert(parent.identity()).second)
    {
      return true;
    }
    if (depth > limits::groupNesting)
    {
      parent.fail(text("is nested deeper than the limit of ", limits::groupNesting, " groups"));
    }
    for (const std::string& link : parent.memberNames())
    {
      const std::optional<h5::Group> group = parent.groupIfAny(link);
      if (group && !(isWanted_(*group) ? visit_(*group) : enter(*group, depth + 1)))
      {
        return false;
      }
    }
    return true;
  }

private:
  Test isWanted_;
  Test visit_;
  std::set<std::string> entered_;
};

/// Too little to claim a file for, but in one of ours it is a fault and not to be passed over.
bool isPartitionGroupOrBegun(const h5::Group& group)
{
  return isPartitionGroup(group) ||
    (group.kindOf("data") == h5::Kind::Dataset && group.memberNames().size() == 1);
}

GroupSummary summarizeGroup(const h5::Group& group)
{
  GroupSummary summary;
  summary.path = group.path();
  summary.name = shownName(summary.path.substr(1));
  try
  {
    const Partition array = openPartition(group);
    array.data.type();
    summary.shape = array.data.shape();
    summary.attributeType = lowerCase(noteOn(array, "attribute_type"));
    summary.shortestFilledBlock = summary.shape.front();
    for (Index rank = 0; rank < array.blockCount(); ++rank)
    {
      if (const Index rows = array.block(rank).size(); rows > 0)
      {
        ++summary.filledBlocks;
        summary.shortestFilledBlock = std::min(summary.shortestFilledBlock, rows);
      }
    }
    summary.hasOneRowPerRank = summary.filledBlocks > 0 &&
      summary.filledBlocks == array.blockCount() && summary.filledBlocks == summary.shape.front();
  }
  catch (const Error& fault)
  {
    summary.fault = fault.what();
  }
  return summary;
}

/// An attribute is named as if it were a member of its object.
std::optional<h5::Attribute> attributeAt(const h5::Group& root, const std::string& path)
{
  const std::size_t cut = path.find_last_of("/@");
  const std::string owner = cut == std::string::npos || cut == 0 ? "/" : path.substr(0, cut);
  const std::string name = path.substr(cut + 1);
  if (name.empty())
  {
    return std::nullopt;
  }
  switch (root.kindOf(owner))
  {
    case h5::Kind::Group:
      return root.group(owner).findAttribute(name);
    case h5::Kind::Dataset:
      return root.dataset(owner).findAttribute(name);
    default:
      return std::nullopt;
  }
}

/// A scalar that was written in parallel has a row for each rank.
std::optional<double> timeOfAllRanks(const h5::Dataset& data)
{
  if (data.shape().size() != 1 || data.size() == 0)
  {
    return std::nullopt;
  }
  const std::vector<double> times = data.numbers();
  const bool agree = std::equal(times.begin() + 1, times.end(), times.begin());
  return agree ? std::optional(checkedTime(times.front(), data.place().file)) : std::nullopt;
}

std::optional<double> findTime(const h5::Group& root, const std::string& path, bool isRequired)
{
  const std::string& file = root.place().file;
  // Something else of that name, such as the time of day as text, is not what Auto looks for.
  const auto isTime = [&](const h5::Values& values)
  { return isRequired || (values.isNumeric() && values.size() == 1); };
  if (const auto attribute = attributeAt(root, path); attribute && isTime(*attribute))
  {
    return checkedTime(attribute->number(), file);
  }
  if (root.kindOf(path) == h5::Kind::Dataset && isTime(root.dataset(path)))
  {
    return checkedTime(root.dataset(path).number(), file);
  }
  const std::optional<h5::Group> group = root.groupIfAny(path);
  const std::optional<double> time =
    group && isPartitionGroup(*group) ? timeOfAllRanks(group->dataset("data")) : std::nullopt;
  if (!time && isRequired)
  {
    root.placeOf(path).fail("is not a dataset or attribute that holds one time; check TimePath");
  }
  return time;
}

} // namespace

bool hasPartitionGroups(const h5::Group& root)
{
  return !GroupWalk(isPartitionGroup, [](const h5::Group&) { return false; }).enter(root);
}

FileSummary summarizePartitionFile(const h5::Group& root, const std::string& timePath)
{
  FileSummary summary;
  PartitionFile file{root.place().file, {}};
  GroupWalk(isPartitionGroupOrBegun,
    [&](const h5::Group& group)
    {
      summary.offers[Blocks].push_back(file.groups.emplace_back(summarizeGroup(group)).name);
      return file.groups.size() <= limits::namesOnOffer;
    })
    .enter(root);
  summary.isIndex = isIndexFile(root);
  summary.layout = std::move(file);
  if (!summary.isIndex)
  {
    const bool isAuto = timePath.empty() || timePath == "Auto";
    if (const std::optional<double> time = findTime(root, isAuto ? "time" : timePath, !isAuto))
    {
      summary.times = {*time};
    }
  }
  return summary;
}

} // namespace simhdf::h5c
