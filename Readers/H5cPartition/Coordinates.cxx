#include "Readers/H5cPartition/Coordinates.h"

namespace simhdf::h5c
{
namespace
{

using Candidates = std::vector<Coordinates>;
using ArraysByName = std::map<std::string, const StoredArray*>;

bool isUsualName(const std::string& lower)
{
  static const std::set<std::string> names{
    "coords", "coordinates", "nodes", "points", "position", "xyz"};
  return names.count(lower) > 0;
}

bool isNameOfGrid(const std::string& group)
{
  static const std::set<std::string> names{"grid", "mesh", "geometry", "pos", "positions"};
  const std::string lower = lowerCase(lastPartOf(group));
  return isUsualName(lower) || names.count(lower) > 0;
}

/// A damaged one counts, so that the user hears of the damage.
bool isUsableAlone(const StoredArray& array)
{
  return array.isSound()
    ? couldBeCoordinates(array) && array.shape.size() > 1 && array.shape.back() > 1
    : !array.isOfOtherType;
}

bool goTogether(const StoredArray& a, const StoredArray& b)
{
  const auto isUsable = [](const StoredArray& array)
  { return !array.isOfOtherType && !array.isComplex && array.shape.size() <= 3; };
  return isUsable(a) && isUsable(b) &&
    (!a.isSound() || !b.isSound() || a.shape == b.shape || (isOneLine(a) && isOneLine(b)));
}

/// The candidates of the best standing among the members of one group.
Candidates usualOnesAmong(const ArrayList& members)
{
  Candidates usual;
  ArraysByName others;
  for (const StoredArray* array : members)
  {
    const std::string lower = lowerCase(lastPartOf(array->name));
    if (isUsualName(lower) && isUsableAlone(*array))
    {
      usual.push_back({{array}});
    }
    else if (lower.size() <= 3)
    {
      others[lower] = array;
    }
  }
  const auto [pos, x, y, z] = std::array{others["pos"], others["x"], others["y"], others["z"]};
  if (usual.empty() && pos != nullptr && isUsableAlone(*pos))
  {
    usual.push_back({{pos}});
  }
  if (usual.empty() && x != nullptr && y != nullptr && goTogether(*x, *y) &&
    !(x->isSound() && x->isScalar() && y->isScalar()))
  {
    const bool hasZ = z != nullptr && goTogether(*x, *z) && goTogether(*y, *z) &&
      !(z->isSound() && z->shape.empty());
    usual.push_back({hasZ ? ArrayList{x, y, z} : ArrayList{x, y}});
  }
  return usual;
}

/// Whether these x, y and z are the components of a vector on the points of `other`, as vel/x is on
/// those of x, or of grid/x.
bool isVectorOn(const Coordinates& siblings, const Coordinates& other)
{
  Shape points = other.arrays.front()->shape;
  if (other.arrays.size() == 1 && !points.empty())
  {
    points.pop_back();
  }
  const Shape& shape = siblings.arrays.front()->shape;
  const bool isOnAxes = other.arrays.size() > 1 && isOneLine(*other.arrays.front()) &&
    shape.size() == other.arrays.size();
  const auto isPointsOrCells = [](Index size, Index all) { return size == all || size == all - 1; };
  return isOnAxes ||
    std::equal(shape.begin(), shape.end(), points.begin(), points.end(), isPointsOrCells);
}

void dropVectors(
  std::map<std::string, Candidates>& byGroup, const std::map<std::string, ArrayList>& members)
{
  // Coordinates speak for the group that they lie in, and for its parent if it is named as a grid.
  std::multimap<std::string, Coordinates> byReach;
  for (const auto& [group, candidates] : byGroup)
  {
    for (const Coordinates& each : candidates)
    {
      byReach.emplace(isNameOfGrid(group) ? parentOf(group) : group, each);
    }
  }
  for (auto& [group, candidates] : byGroup)
  {
    const bool mayBeVector = candidates.size() == 1 && candidates.front().arrays.size() > 1 &&
      !candidates.front().isNamed && !isNameOfGrid(group) &&
      members.at(group).size() == candidates.front().arrays.size();
    for (std::string above = group; mayBeVector && !above.empty() && !candidates.empty();)
    {
      above = parentOf(above);
      const auto [first, last] = byReach.equal_range(above);
      const Coordinates& own = candidates.front();
      if (std::any_of(
            first, last, [&](const auto& other) { return isVectorOn(own, other.second); }))
      {
        candidates.clear();
      }
    }
  }
}

/// The names in the property, without spaces around them or a first slash.
std::vector<std::string> namesIn(const std::string& property, const ArraysByName& arrays)
{
  std::vector<std::string> names;
  std::istringstream parts(property);
  for (std::string name; std::getline(parts, name, arrays.count(property) > 0 ? '\0' : ',');)
  {
    name.erase(0, arrays.count(name) > 0 ? 0 : name.find_first_not_of(" /"));
    name.erase(arrays.count(name) > 0 ? name.size() : name.find_last_not_of(' ') + 1);
    names.push_back(name);
  }
  return names;
}

std::optional<Coordinates> namedBelow(
  const std::string& group, const std::vector<std::string>& names, const ArraysByName& arrays)
{
  Coordinates found{{}, true};
  for (const std::string& name : names)
  {
    const auto array = arrays.find(group.empty() ? name : text(group, '/', name));
    if (array == arrays.end())
    {
      return std::nullopt;
    }
    found.arrays.push_back(array->second);
  }
  return found.arrays.empty() ? std::nullopt : std::optional(found);
}

/// Whole paths name one block's coordinates, and their last parts those of the other blocks. Names
/// that are no whole paths name the coordinates in every group that has them.
void addNamed(const std::vector<StoredArray>& all, const std::string& property,
  std::map<std::string, Candidates>& byGroup)
{
  ArraysByName arrays;
  std::set<std::string> groups;
  for (const StoredArray& array : all)
  {
    arrays[array.name] = &array;
    for (std::string group = parentOf(array.name); !group.empty(); group = parentOf(group))
    {
      groups.insert(group);
    }
  }
  std::vector<std::string> names = namesIn(property, arrays);
  const std::optional<Coordinates> exact = namedBelow("", names, arrays);
  if (exact)
  {
    std::transform(names.begin(), names.end(), names.begin(), lastPartOf);
  }
  for (const std::string& group : groups)
  {
    if (std::optional<Coordinates> found = namedBelow(group, names, arrays))
    {
      found->isNamed = !exact;
      byGroup[found->group()] = {*found};
    }
  }
  if (exact)
  {
    byGroup[exact->group()] = {*exact};
  }
}

} // namespace

bool Coordinates::has(const StoredArray& array) const
{
  return std::find(arrays.begin(), arrays.end(), &array) != arrays.end();
}

std::string Coordinates::label() const
{
  std::string names;
  for (const StoredArray* array : arrays)
  {
    names += (names.empty() ? "" : ",") + array->name;
  }
  return names;
}

std::vector<Coordinates> findCoordinates(
  const std::vector<StoredArray>& arrays, const PartitionOptions& options)
{
  if (options.coordinates == "None")
  {
    return {};
  }
  std::map<std::string, ArrayList> members;
  for (const StoredArray& array : arrays)
  {
    members[parentOf(array.name)].push_back(&array);
  }
  std::map<std::string, Candidates> byGroup;
  for (const auto& [group, inGroup] : members)
  {
    byGroup[group] = usualOnesAmong(inGroup);
  }
  if (options.namesCoordinates())
  {
    addNamed(arrays, options.coordinates, byGroup);
  }
  dropVectors(byGroup, members);
  Candidates all;
  for (const auto& [group, candidates] : byGroup)
  {
    all.insert(all.end(), candidates.begin(), candidates.end());
  }
  return all;
}

bool couldBeCoordinates(const StoredArray& array)
{
  const Shape& shape = array.shape;
  return array.isSound() && !array.isComplex && !array.isScalar() &&
    (shape.size() == 1 || (shape.size() <= 4 && Range{1, 4}.contains(shape.back())));
}

bool isOneLine(const StoredArray& array)
{
  return std::count(array.shape.begin(), array.shape.end(), 1) + 1 >=
    static_cast<Index>(array.shape.size());
}

} // namespace simhdf::h5c
