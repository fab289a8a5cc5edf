#include "Library/Vtkhdf/Names.h"

#include <algorithm>

namespace simhdf::vtkhdf
{

std::string groupName(Location location)
{
  constexpr std::array<const char*, 4> names{"", "PointData", "CellData", "FieldData"};
  return names.at(static_cast<std::size_t>(location));
}

std::string datasetPath(Location location, const std::string& storedName)
{
  return location == Location::Mesh ? storedName : groupName(location) + '/' + storedName;
}

std::string offsetsPath(Location location, const std::string& storedName)
{
  return groupName(location) + "Offsets/" + storedName;
}

std::string digestsPath(Location location, const std::string& storedName)
{
  return "SimHDFDigests/" + datasetPath(location, storedName);
}

std::string fieldSizesPath(const std::string& storedName)
{
  return "FieldDataSizes/" + storedName;
}

std::string describe(Location location, const std::string& name)
{
  constexpr std::array<const char*, 4> kinds{"", "point", "cell", "field"};
  if (location == Location::Mesh)
  {
    return name == mesh::points ? "the mesh" : "the mesh's " + name;
  }
  return std::string("the ") + kinds.at(static_cast<std::size_t>(location)) + " array \"" + name +
    '"';
}

bool isStorable(Location location, const std::string& name)
{
  // VTK's reader overwrites the field array Time with the step's time.
  return !name.empty() && name != "." && name.find('/') == std::string::npos &&
    (location != Location::Field || name != "Time");
}

std::string storedNameOf(
  Location location, const std::string& name, const std::set<std::string>& taken)
{
  std::string stem = name;
  std::replace(stem.begin(), stem.end(), '/', '_');
  std::string stored = stem;
  for (int number = 2; !isStorable(location, stored) || taken.count(stored) > 0; ++number)
  {
    stored = stem + '_' + std::to_string(number);
  }
  return stored;
}

} // namespace simhdf::vtkhdf
