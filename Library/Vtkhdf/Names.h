/**
 * The names of the objects and attributes in a VTKHDF StructuredGrid file, VTK's and ours.
 *
 *   h5::Dataset pressure = root.dataset(vtkhdf::datasetPath(Location::Point, "p"));
 *
 * Paths are relative to the group /VTKHDF. docs/writer.md describes the whole format.
 */
#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>

namespace simhdf::vtkhdf
{

/// What an array's tuples belong to. The coordinates count as an array of their own kind.
enum class Location : std::uint8_t
{
  Mesh,
  Point,
  Cell,
  Field
};

inline constexpr std::array<Location, 3> dataLocations{
  Location::Point, Location::Cell, Location::Field};

inline constexpr const char* rootGroup = "VTKHDF";
inline constexpr const char* gridType = "StructuredGrid";
inline constexpr const char* meshName = "Points";
inline constexpr const char* stepsGroup = "Steps";
inline constexpr const char* timesTable = "Values";

/// The version of our additions to the format. It rises when an older writer must not append.
inline constexpr int formatVersion = 1;

namespace attribute
{
inline constexpr const char* type = "Type";
inline constexpr const char* version = "Version";
inline constexpr const char* dimensions = "Dimensions";
inline constexpr const char* stepCount = "NSteps";
inline constexpr const char* role = "Attribute";

inline constexpr const char* format = "SimHDFFormat";
inline constexpr const char* extent = "SimHDFExtent";
inline constexpr const char* time = "SimHDFTime";
inline constexpr const char* name = "SimHDFName";
inline constexpr const char* componentNames = "SimHDFComponentNames";
inline constexpr const char* roles = "SimHDFAttributes";
inline constexpr const char* digest = "SimHDFDigest";
} // namespace attribute

/// `PointData`, `CellData` or `FieldData`; `Points` for the mesh.
std::string groupName(Location location);
std::string datasetPath(Location location, const std::string& storedName);

/// The tables with a row for each step, relative to the group Steps.
std::string offsetsPath(Location location, const std::string& storedName);
std::string digestsPath(Location location, const std::string& storedName);
std::string fieldSizesPath(const std::string& storedName);

/// Whether HDF5 and VTK's reader can take `name` as it is.
bool isStorable(Location location, const std::string& name);

/// `name` with `_` for each `/`, and then `_2`, `_3` and so on until it is storable and not taken.
std::string storedNameOf(
  Location location, const std::string& name, const std::set<std::string>& taken);

} // namespace simhdf::vtkhdf
