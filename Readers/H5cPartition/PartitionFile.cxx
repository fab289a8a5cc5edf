#include "Readers/H5cPartition/PartitionFile.h"

#include "Library/Base/Limits.h"
#include "Readers/H5c/FileKinds.h"
#include "Readers/H5cPartition/StoredRows.h"

namespace simhdf::h5c
{
namespace
{

/// Visits the members of a group and of all groups below it. A group is entered once, however many
/// links lead to it.
class Walk
{
public:
  /// Gets a member, with its `group` if it is one, and says whether to enter that.
  using Visit = std::function<bool(
    const h5::Group& parent, const std::string& link, const std::optional<h5::Group>& group)>;

  explicit Walk(Visit visit)
    : visit_(std::move(visit))
  {
  }

  void enter(const h5::Group& parent, int depth = 0)
  {
    if (!entered_.insert(parent.identity()).second)
    {
      return;
    }
    if (depth > limits::groupNesting)
    {
      parent.fail(text("is nested deeper than the limit of ", limits::groupNesting, " groups"));
    }
    for (const std::string& link : parent.memberNames())
    {
      if (const std::optional<h5::Group> group = parent.groupIfAny(link);
          visit_(parent, link, group) && group)
      {
        enter(*group, depth + 1);
      }
    }
  }

private:
  Visit visit_;
  std::set<std::string> entered_;
};

void describeValues(const h5::Dataset& values, StoredArray& array)
{
  array.shape = values.shape();
  array.type = values.storedType().name();
  array.isComplex = values.storedType().complexParts().has_value();
  array.isOfOtherType = !isReadable(values);
  if (array.isOfOtherType)
  {
    values.type();
  }
}

void describeGroup(const h5::Group& group, StoredArray& array)
{
  array.isPartitioned = true;
  const Partition partition = openPartition(group);
  describeValues(partition.data, array);
  array.attributeType = lowerCase(noteOn(partition, "attribute_type"));
  array.units = noteOn(partition, "units");
  array.fewestRows = array.shape.front();
  for (Index rank = 0; rank < partition.writerCount(); ++rank)
  {
    if (const Index rows = partition.rowsOf(rank).size(); rows > 0)
    {
      ++array.filledRanks;
      array.fewestRows = std::min(array.fewestRows, rows);
    }
  }
  array.hasOneRowPerRank = array.filledRanks > 0 && array.filledRanks == partition.writerCount() &&
    array.filledRanks == array.shape.front();
}

void describeDataset(const h5::Dataset& dataset, StoredArray& array)
{
  describeValues(dataset, array);
  array.attributeType = lowerCase(noteOn(dataset, "attribute_type"));
  array.units = noteOn(dataset, "units");
}

StoredArray describeArray(const h5::Place& place, const std::function<void(StoredArray&)>& describe)
{
  StoredArray array;
  array.path = place.object;
  array.name = shownName(array.path.substr(1));
  try
  {
    describe(array);
  }
  catch (const Error& fault)
  {
    array.fault = fault.what();
  }
  return array;
}

/// A group with nothing but `data` is a partition group that its writer has not finished, if the
/// file has others; and else a plain dataset that is called so.
void markUnfinishedGroups(const h5::Group& root, PartitionFile& file)
{
  for (StoredArray& array : file.arrays)
  {
    const std::string parent = parentOf(array.path);
    if (!array.isPartitioned && lastPartOf(array.path) == "data" && !parent.empty() &&
      root.group(parent).memberNames().size() == 1)
    {
      array = describeArray(root.placeOf(parent),
        [&](StoredArray& unfinished) { describeGroup(root.group(parent), unfinished); });
    }
  }
}

void measureSeams(const h5::Group& root, const PartitionOptions& options, PartitionFile& file)
{
  for (const Coordinates& coordinates : findCoordinates(file.arrays, options))
  {
    for (const StoredArray* found : coordinates.arrays)
    {
      StoredArray& array = file.arrays[found - file.arrays.data()];
      const bool hasComponents = coordinates.arrays.size() == 1;
      if (array.isSound() && array.filledRanks > 1 && volume(array.shape) > 0 &&
        (!hasComponents || (couldBeCoordinates(array) && array.shape.size() > 2)))
      {
        try
        {
          StoredRows(root, array, {options.haloLayers}).measureSeams(array, hasComponents);
        }
        catch (const Error& fault)
        {
          array.fault = fault.what();
        }
      }
    }
  }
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

std::optional<double> timeAt(const h5::Group& root, const std::string& path, bool isRequired)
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

bool PartitionFile::hasPartitionGroups() const
{
  return std::any_of(arrays.begin(), arrays.end(), std::mem_fn(&StoredArray::isPartitioned));
}

bool hasPartitionGroups(const h5::Group& root)
{
  bool found = false;
  Walk(
    [&](const h5::Group&, const std::string&, const std::optional<h5::Group>& group)
    {
      found = found || (group && isPartitionGroup(*group));
      return !found;
    })
    .enter(root);
  return found;
}

bool isOfOtherFormat(const h5::Group& root)
{
  static const std::vector<std::string> attributes{"scheme_version", "_NCProperties", "_nc3_strict",
    "Conventions", "openPMD", "NumMeshBlocks", "PYTABLES_FORMAT_VERSION", "keras_version",
    "NX_class", "NeXus_version"};
  // VTKHDF, CGNS, H5Part, FLASH, Chombo, Enzo, MED, Silo, CONVERGE, Fluent, Gadget, and the files
  // of the Pencil Code that are no snapshots.
  static const std::vector<std::vector<std::string>> members{{"VTKHDF"}, {" format"},
    {"CGNSLibraryVersion"}, {"Step#0"}, {"Step#1"}, {"refine level"}, {"Chombo_global"},
    {"Grid00000001"}, {"INFOS_GENERALES"}, {".silo"}, {"STREAM_00"}, {"meshes", "settings"},
    {"results", "settings"}, {"Header", "PartType0"}, {"Header", "PartType1"},
    {"grid", "settings", "unit"}, {"last", "0"}, {"last", "1"}};
  const auto has = [&](const std::string& name) { return root.has(name); };
  const auto hasAll = [&](const std::vector<std::string>& names)
  { return std::all_of(names.begin(), names.end(), has); };
  return std::any_of(members.begin(), members.end(), hasAll) ||
    std::any_of(attributes.begin(), attributes.end(),
      [&](const std::string& name) { return root.hasAttribute(name); });
}

PartitionFile describePartitionFile(const h5::Group& root, const PartitionOptions& options)
{
  PartitionFile file{root.place().file, {}};
  const bool hasMeshes = isSnapshot(root);
  const auto visit =
    [&](const h5::Group& parent, const std::string& link, const std::optional<h5::Group>& group)
  {
    if (file.arrays.size() > limits::membersOfGroup)
    {
      root.fail(text("has more arrays than the limit of ", limits::membersOfGroup));
    }
    if (group && isPartitionGroup(*group))
    {
      file.arrays.push_back(
        describeArray(group->place(), [&](StoredArray& array) { describeGroup(*group, array); }));
      return false;
    }
    // The datasets of a mesh are for the mesh reader.
    const std::string top = parent.path().substr(0, parent.path().find('/', 1));
    if (!group && !(hasMeshes && top != "/" && isMesh(root.group(top))))
    {
      file.arrays.push_back(describeArray(parent.placeOf(link),
        [&](StoredArray& array) { describeDataset(parent.dataset(link), array); }));
      StoredArray& array = file.arrays.back();
      array.isOfOtherType = array.isOfOtherType || (!array.isSound() && parent.isNamedType(link));
    }
    return true;
  };
  Walk(visit).enter(root);
  if (file.hasPartitionGroups())
  {
    markUnfinishedGroups(root, file);
    measureSeams(root, options, file);
  }
  return file;
}

std::vector<std::pair<std::string, h5::Attribute>> attributesForFieldData(const h5::Group& root)
{
  std::vector<std::pair<std::string, h5::Attribute>> attributes;
  for (const std::string& name : root.attributeNames())
  {
    if (h5::Attribute attribute = root.attribute(name);
        attribute.isNumeric() && attribute.size() > 0)
    {
      attributes.emplace_back(shownName(name), std::move(attribute));
    }
  }
  return attributes;
}

std::optional<double> findTime(const h5::Group& root, const std::string& timePath)
{
  const bool isAuto = timePath.empty() || timePath == "Auto";
  return timeAt(root, isAuto ? "time" : timePath, !isAuto);
}

} // namespace simhdf::h5c
