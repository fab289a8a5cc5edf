#include "Library/Write/Arguments.h"

#include "Library/Base/Limits.h"
#include "Library/Write/Catalog.h"
#include "Library/Write/ParallelFile.h"

#include <cstdlib>

namespace simhdf::region
{
using vtkhdf::Array;
using vtkhdf::Location;

namespace
{

/// Bounds far past the 32 bits of a grid's are cut, so that no size overflows.
Box boxOf(const Extent& extent)
{
  constexpr Index farthest = Index{1} << 40;
  Box box;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    box[axis] = {std::clamp(extent[2 * axis], -farthest, farthest),
      std::clamp(extent[2 * axis + 1], -farthest, farthest) + 1};
  }
  return box;
}

bool isAttributeName(const std::string& role)
{
  static const std::set<std::string> known{"Scalars", "Vectors", "Normals", "TCoords", "Tensors",
    "GlobalIds", "PedigreeIds", "EdgeFlag", "Tangents", "RationalWeights", "HigherOrderDegrees",
    "ProcessIds"};
  return known.count(role) > 0;
}

Array checkedDescription(const std::string& file, Location location, const std::string& name,
  const std::optional<NumberType>& type, int components, const std::vector<std::string>& names)
{
  const auto fail = [&](const std::string& cause)
  { throw Error(file, "", describe(location, name.c_str()) + ' ' + cause); };
  if (name.empty() || name.size() > limits::nameLength || name.find('\0') != std::string::npos)
  {
    fail(text("needs a name of 1 to ", limits::nameLength, " bytes, none of them zero"));
  }
  if (components < 1 || components > limits::components || (!type && components != 1))
  {
    fail(
      text("has ", components, " components, but can have 1 to ", type ? limits::components : 1));
  }
  if (!names.empty() && static_cast<int>(names.size()) != components)
  {
    fail(text("has ", names.size(), " component names for ", components, " components"));
  }

  Array array;
  array.name = name;
  array.form = vtkhdf::Form::standard(location, components, false);
  array.componentNames = names;
  if (type)
  {
    const ValueType floatType = type->bytes == 4 ? ValueType::Float32 : ValueType::Float64;
    array.type = type->isFloat ? floatType : integerType(type->bytes, type->isSigned);
    if (sizeOf(*array.type) != type->bytes)
    {
      fail(text("has numbers of ", type->bytes, " bytes, which no file can hold"));
    }
  }
  return array;
}

} // namespace

Extent extentOf(const Box& box)
{
  return {box[0].begin, box[0].end - 1, box[1].begin, box[1].end - 1, box[2].begin, box[2].end - 1};
}

NumberType numberTypeOf(ValueType type)
{
  return withType(type, [](auto zero) { return NumberType::of<decltype(zero)>(); });
}

vtkhdf::Grid checkedGrid(const std::string& file, const Extent& extent)
{
  const Box box = boxOf(extent);
  if (box.volume() < 2 || box.volume() > limits::valuesInDataset / 3)
  {
    throw Error(file, "",
      text("cannot hold the grid ", toString(box), ": a grid has 2 to ",
        limits::valuesInDataset / 3, " points"));
  }
  try
  {
    box.extent();
  }
  catch (const Error& error)
  {
    throw Error(file, "", error.what());
  }
  return vtkhdf::Grid::of(box);
}

void checkOptions(const std::string& file, const WriteOptions& options)
{
  if (options.compressionLevel < 0 || options.compressionLevel > 9)
  {
    throw Error(
      file, "", text("the compression level is ", options.compressionLevel, ", not 0 to 9"));
  }
  // A chunk then stays below HDF5's limit of 4 GiB, and a transfer below MPI's of 2 GiB.
  constexpr Index largest = Index{1} << 30;
  if (options.largestChunk < 1 || options.largestChunk > largest)
  {
    throw Error(file, "", text("largestChunk is ", options.largestChunk, ", not 1 to ", largest));
  }
}

bool choosesParallel(const std::string& file, BackEnd backEnd)
{
  const char* variable = std::getenv("SIMHDF_BACK_END");
  const std::string named = backEnd == BackEnd::Auto && variable != nullptr ? variable : "";
  if (!named.empty() && named != "serial" && named != "parallel")
  {
    throw Error(file, "", "SIMHDF_BACK_END is \"" + named + "\", not parallel or serial");
  }
  if ((backEnd == BackEnd::Parallel || named == "parallel") && !h5::ParallelFile::isAvailable())
  {
    throw Error(file, "", "the parallel back end needs a parallel HDF5, and this one is serial");
  }
  return backEnd != BackEnd::Serial && named != "serial" && h5::ParallelFile::isAvailable();
}

Array checkedArray(const std::string& file, const GridArray& given)
{
  if (given.kind == GridArray::Kind::Points)
  {
    if (!given.type.isFloat || given.components != 3)
    {
      throw Error(file, "", "the mesh needs three coordinates of float or double for each point");
    }
    return checkedDescription(file, Location::Mesh, vtkhdf::meshName, given.type, 3, {});
  }
  const Location location =
    given.kind == GridArray::Kind::CellData ? Location::Cell : Location::Point;
  Array array = checkedDescription(
    file, location, given.name, given.type, given.components, given.componentNames);
  array.roles = given.attributes;
  for (const std::string& role : array.roles)
  {
    if (!isAttributeName(role))
    {
      throw Error(file, "",
        text(describe(location, array.name), " has the attribute \"", role,
          "\", not one of VTK's, such as Scalars or Vectors"));
    }
  }
  return array;
}

Array checkedArray(const std::string& file, const FieldArray& given)
{
  if (given.tuples < 0 || (given.tuples > 0 && given.values == nullptr))
  {
    throw Error(file, "",
      text(describe(Location::Field, given.name), " has ", given.tuples, " tuples but no values"));
  }
  return checkedDescription(
    file, Location::Field, given.name, given.type, given.components, given.componentNames);
}

std::vector<Piece> checkedPieces(const std::string& file, const Array& array,
  const std::vector<Block>& blocks, const Box& whole, int rank)
{
  std::vector<Piece> pieces;
  for (const Block& block : blocks)
  {
    const Piece piece{static_cast<const std::byte*>(block.values), boxOf(block.held),
      boxOf(block.taken.value_or(block.held))};
    if (piece.taken.empty())
    {
      continue;
    }
    const auto fail = [&](const std::string& cause)
    {
      throw Error(file, "",
        text("rank ", rank, " gives ", toString(piece.taken), " of ",
          describe(array.form.location, array.name), ", ", cause));
    };
    if (!whole.contains(piece.taken))
    {
      fail("which is not within the grid's " + toString(whole));
    }
    if (!piece.held.contains(piece.taken) || piece.held.volume() > limits::valuesInDataset)
    {
      fail("which is not within its buffer's " + toString(piece.held));
    }
    if (piece.values == nullptr)
    {
      fail("but no values");
    }
    pieces.push_back(piece);
  }
  return pieces;
}

} // namespace simhdf::region
