/**
 * The names of the objects and attributes in a VTKHDF file, VTK's and ours.
 *
 *   h5::Dataset pressure = root.dataset(vtkhdf::datasetPath(Location::Point, "p"));
 *
 * Paths are relative to a block's group, which is /VTKHDF unless the file has several blocks.
 * docs/file-format.md describes the whole format.
 */
#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>

namespace simhdf::vtkhdf
{

/// What an array's tuples belong to. The datasets that make up a mesh count as arrays too.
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
inline constexpr const char* assemblyGroup = "Assembly";
inline constexpr const char* multiBlockType = "MultiBlockDataSet";
inline constexpr const char* collectionType = "PartitionedDataSetCollection";
inline constexpr const char* stepsGroup = "Steps";
inline constexpr const char* timesTable = "Values";
inline constexpr const char* presenceTable = "SimHDFPresent";
inline constexpr const char* ghostArray = "vtkGhostType";

/// The datasets of meshes.
namespace mesh
{
inline constexpr const char* points = "Points";
inline constexpr std::array<const char*, 3> axes{"XCoordinates", "YCoordinates", "ZCoordinates"};

inline constexpr const char* pointCounts = "NumberOfPoints";
inline constexpr const char* cellCounts = "NumberOfCells";
inline constexpr const char* idCounts = "NumberOfConnectivityIds";
inline constexpr const char* types = "Types";
inline constexpr const char* offsets = "Offsets";
inline constexpr const char* connectivity = "Connectivity";

inline constexpr const char* faceCounts = "NumberOfFaces";
inline constexpr const char* faceIdCounts = "NumberOfFaceConnectivityIds";
inline constexpr const char* cellFaceCounts = "NumberOfPolyhedronToFaceIds";
inline constexpr const char* faceOffsets = "FaceOffsets";
inline constexpr const char* faceConnectivity = "FaceConnectivity";
inline constexpr const char* cellFaceOffsets = "PolyhedronOffsets";
inline constexpr const char* cellFaces = "PolyhedronToFaces";
} // namespace mesh

/// The version of our additions to the format. It rises when an older writer must not append.
inline constexpr int formatVersion = 1;

namespace attribute
{
inline constexpr const char* type = "Type";
inline constexpr const char* version = "Version";
inline constexpr const char* dimensions = "Dimensions";
inline constexpr const char* stepCount = "NSteps";
inline constexpr const char* role = "Attribute";
inline constexpr const char* wholeExtent = "WholeExtent";
inline constexpr const char* origin = "Origin";
inline constexpr const char* spacing = "Spacing";
inline constexpr const char* direction = "Direction";
/// fVTKHDF's.
inline constexpr const char* label = "Name";

inline constexpr const char* format = "SimHDFFormat";
inline constexpr const char* extent = "SimHDFExtent";
inline constexpr const char* geometry = "SimHDFGeometry";
inline constexpr const char* blockPath = "SimHDFBlockPath";
inline constexpr const char* time = "SimHDFTime";
inline constexpr const char* name = "SimHDFName";
inline constexpr const char* componentNames = "SimHDFComponentNames";
inline constexpr const char* roles = "SimHDFAttributes";
inline constexpr const char* digest = "SimHDFDigest";
} // namespace attribute

/// `PointData`, `CellData` or `FieldData`.
std::string groupName(Location location);
std::string datasetPath(Location location, const std::string& storedName);

/// The tables with a row for each step, relative to the group Steps. A mesh's tables of offsets
/// are its Schema's to name.
std::string offsetsPath(Location location, const std::string& storedName);
std::string digestsPath(Location location, const std::string& storedName);
std::string fieldSizesPath(const std::string& storedName);

/// `the point array "p"`, for messages.
std::string describe(Location location, const std::string& name);

/// Whether HDF5 and VTK's reader can take `name` as it is.
bool isStorable(Location location, const std::string& name);

/// `name` with `_` for each `/`, and then `_2`, `_3` and so on until it is storable and not taken.
std::string storedNameOf(
  Location location, const std::string& name, const std::set<std::string>& taken);

} // namespace simhdf::vtkhdf
