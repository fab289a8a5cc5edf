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
  static const std::set<std::string> names{
    "grid", "mesh", "domain", "geometry", "pos", "positions"};
  const std::string lower = lowerCase(lastPartOf(group));
  return isUsualName(lower) || names.count(lower) > 0;
}

/// A damaged one counts, so that the user hears of the damage.
bool isUsableAlone(const StoredArray& array)
{
  return array.isSound()
    ? (couldBeCoordinates(array) && array.shape.size() > 1 && array.shape.back() > 1) ||
      array.mayHaveComponentsFirst()
    : !array.isOfOtherType;
}

bool goTogether(const StoredArray& a, const StoredArray& b)
{
  const auto isUsable = [](const StoredArray& array)
  { return !array.isOfOtherType && !array.isComplex && array.shape.size() <= 3; };
  return isUsable(a) && isUsable(b) &&
    (!a.isSound() || !b.isSound() || a.shape == b.shape || (isOneLine(a) && isOneLine(b)));
}

/// The members x, y and z, or null. Beside X, Y and Z, a y is a field; and so is a Z beside x, y,
/// z.
std::array<const StoredArray*, 3> lettersAmong(const ArrayList& members)
{
  std::array<std::array<const StoredArray*, 3>, 2> byCase{};
  for (const StoredArray* array : members)
  {
    const std::string name = lastPartOf(array->name);
    const std::size_t at = name.size() == 1 ? std::string_view("xyzXYZ").find(name) : 6;
    if (at < 6)
    {
      byCase.at(at / 3).at(at % 3) = array;
    }
  }
  const auto missing = [](const auto& all) { return std::count(all.begin(), all.end(), nullptr); };
  if (missing(byCase[1]) < missing(byCase[0]))
  {
    std::swap(byCase[0], byCase[1]);
  }
  auto& [letters, ofOtherCase] = byCase;
  // A sheet needs no z, so there one of the other case is a field, such as a mixture fraction.
  const bool isSheet = letters[0] != nullptr && letters[0]->shape.size() == 2;
  for (std::size_t axis = 0; axis < (isSheet ? 2 : 3); ++axis)
  {
    letters[axis] = letters[axis] != nullptr ? letters[axis] : ofOtherCase[axis];
  }
  return letters;
}

/// x, y and perhaps z; or x and z. Empty if the members have no such coordinates.
ArrayList siblingsAmong(const ArrayList& members)
{
  const auto [x, y, z] = lettersAmong(members);
  if (x == nullptr || (y == nullptr && z == nullptr))
  {
    return {};
  }
  const auto hasTwoAxes = [](const StoredArray* array) { return array->shape.size() == 2; };
  if (y == nullptr)
  {
    const bool isPlane = !x->isPartitioned && x->isBulk() && z->isBulk() && goTogether(*x, *z) &&
      std::any_of(members.begin(), members.end(), hasTwoAxes);
    return isPlane ? ArrayList{x, z} : ArrayList();
  }
  const bool hasZ = z != nullptr && goTogether(*x, *z) && goTogether(*y, *z);
  ArrayList siblings = hasZ ? ArrayList{x, y, z} : ArrayList{x, y};
  const auto isScalar = [](const StoredArray* array)
  { return array->isSound() && array->isScalar(); };
  return goTogether(*x, *y) && !std::all_of(siblings.begin(), siblings.end(), isScalar)
    ? siblings
    : ArrayList();
}

/// The candidates of the best standing among the members of one group.
Candidates usualOnesAmong(const ArrayList& members)
{
  Candidates usual;
  Candidates pos;
  for (const StoredArray* array : members)
  {
    const std::string lower = lowerCase(lastPartOf(array->name));
    if ((isUsualName(lower) || lower == "pos") && isUsableAlone(*array))
    {
      (lower == "pos" ? pos : usual).push_back({{array}});
    }
  }
  if (!usual.empty() || !pos.empty())
  {
    return usual.empty() ? pos : usual;
  }
  const ArrayList siblings = siblingsAmong(members);
  return siblings.empty() ? Candidates() : Candidates{{siblings}};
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

using MembersOfGroups = std::map<std::string, ArrayList>;

/// The same where nothing in the paths ties the two. `other` must be axes, or named.
bool isDistantVectorOn(const Coordinates& siblings, const Coordinates& other)
{
  if (areNamedAlike(siblings.group(), other.group()))
  {
    return false;
  }
  if (!isOneLine(*other.arrays.front()))
  {
    return isVectorOn(siblings, other);
  }
  Shape lengths;
  for (const StoredArray* axis : other.arrays)
  {
    lengths.push_back(volume(axis->shape));
  }
  const Shape& shape = siblings.arrays.front()->shape;
  return std::is_permutation(shape.begin(), shape.end(), lengths.begin(), lengths.end());
}

/// Whether two groups hold arrays of one name besides their coordinates, as two blocks do.
bool shareNames(const Coordinates& a, const Coordinates& b, const MembersOfGroups& members)
{
  std::set<std::string> names;
  for (const Coordinates* coordinates : {&a, &b})
  {
    for (const StoredArray* array : members.at(coordinates->group()))
    {
      if (!coordinates->has(*array) && !names.insert(lastPartOf(array->name)).second)
      {
        return true;
      }
    }
  }
  return false;
}

/// Takes out those x, y and z that are a vector on other coordinates.
void dropVectors(std::map<std::string, Candidates>& byGroup, const MembersOfGroups& members)
{
  const auto isAlone = [&](const Coordinates& each)
  { return members.at(each.group()).size() == each.arrays.size(); };
  // Coordinates speak for the group that they lie in, and for its parent if it is named as a grid.
  // Those that are named, and axes in a group of their own, speak for the whole file.
  std::multimap<std::string, Coordinates> byReach;
  Candidates ofWholeFile;
  for (const auto& [group, candidates] : byGroup)
  {
    for (const Coordinates& each : candidates)
    {
      byReach.emplace(isNameOfGrid(group) ? parentOf(group) : group, each);
      if (each.isNamed || (isAlone(each) && isOneLine(*each.arrays.front())))
      {
        ofWholeFile.push_back(each);
      }
    }
  }
  const auto isVector = [&](const Coordinates& own)
  {
    const auto liesOn = [&](const auto& above)
    {
      const Coordinates& other = above.second;
      return isVectorOn(own, other) &&
        (isAlone(own) || (other.isNamed && !shareNames(own, other, members)));
    };
    for (std::string above = own.group(); !above.empty();)
    {
      above = parentOf(above);
      if (const auto [first, last] = byReach.equal_range(above); std::any_of(first, last, liesOn))
      {
        return true;
      }
    }
    return isAlone(own) && !own.group().empty() && !isOneLine(*own.arrays.front()) &&
      std::any_of(ofWholeFile.begin(), ofWholeFile.end(),
        [&](const Coordinates& other) { return isDistantVectorOn(own, other); });
  };
  for (auto& [group, candidates] : byGroup)
  {
    if (candidates.size() == 1 && candidates.front().arrays.size() > 1 &&
      !candidates.front().isNamed && !isNameOfGrid(group) && isVector(candidates.front()))
    {
      candidates.clear();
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
  MembersOfGroups members;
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
