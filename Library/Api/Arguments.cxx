#include "Library/Api/Arguments.h"

#include "Library/Api/Blocks.h"
#include "Library/Api/CellShares.h"
#include "Library/Base/Limits.h"
#include "Library/Vtkhdf/Schema.h"

#include <cstring>
#include <iterator>

namespace simhdf::api
{
using vtkhdf::DataType;
using vtkhdf::Layout;
using vtkhdf::Location;
using writing::Share;
using writing::Source;

namespace
{

bool isAttributeName(const std::string& role)
{
  static const std::set<std::string> known{"Scalars", "Vectors", "Normals", "TCoords", "Tensors",
    "GlobalIds", "PedigreeIds", "EdgeFlag", "Tangents", "RationalWeights", "HigherOrderDegrees",
    "ProcessIds"};
  return known.count(role) > 0;
}

Bytes bytesOf(const void* values, Index size)
{
  const auto* first = static_cast<const char*>(values);
  return {first, first + size};
}

bool fitsPart(const void* values, Index count)
{
  return count >= 0 && count <= limits::rowsInPart && (count == 0 || values != nullptr);
}

vtkhdf::IdArray idArrayOf(const Ids& ids)
{
  return {ids.values, ids.bytes == 4 ? ValueType::Int32 : ValueType::Int64, ids.count};
}

vtkhdf::PartCells partOf(const Cells& cells)
{
  vtkhdf::PartCells part{cells.pointCount, cells.types, cells.count,
    {idArrayOf(cells.offsets), idArrayOf(cells.connectivity)}, {}, {}, cells.firstId};
  if (cells.cellFaces.count > 0)
  {
    part.cellFaces = {idArrayOf(cells.cellFaceOffsets), idArrayOf(cells.cellFaces)};
    part.facePoints = {idArrayOf(cells.faceOffsets), idArrayOf(cells.faceConnectivity)};
  }
  // Points without cells need not bring the one offset.
  static constexpr std::array<std::int32_t, 2> loneOffsets{0, 1};
  if (cells.count == 0 && cells.offsets.count == 0)
  {
    part.cellPoints.offsets = {&loneOffsets.at(cells.firstId), ValueType::Int32, 1};
  }
  return part;
}

} // namespace

NumberType numberTypeOf(ValueType type)
{
  return withType(type, [](auto zero) { return NumberType::of<decltype(zero)>(); });
}

ShareList::ShareList(const writing::Session& session, std::size_t block)
  : session_(session)
  , number_(block)
  , block_(session.block(block))
{
}

void ShareList::fail(const std::string& cause) const
{
  throw Error(session_.name(), block_.path.empty() ? "" : block_.describe(), cause);
}

void ShareList::requireType(bool fits, const char* what) const
{
  if (!fits)
  {
    fail(text("has the type ", vtkhdf::schemaOf(block_.type).name(), ", which takes no ", what));
  }
}

Share& ShareList::addShare(Location location, const std::string& name, Layout layout,
  const std::optional<NumberType>& type, int components)
{
  const std::string subject = describe(location, name.substr(0, name.find('\0')));
  if (!isUsableName(name))
  {
    fail(subject + " needs " + nameRule());
  }
  if (components < 1 || components > (type ? limits::components : 1))
  {
    fail(text(subject, " has ", components, " components, but can have 1 to ",
      type ? limits::components : 1));
  }
  Share& share = shares_.emplace_back();
  share.block = number_;
  vtkhdf::Array& array = share.array;
  array.name = name;
  array.layout = layout;
  array.form = vtkhdf::Form::standard(location, components, false);
  if (type)
  {
    const ValueType floatType = type->bytes == 4 ? ValueType::Float32 : ValueType::Float64;
    array.type = type->isFloat ? floatType : integerType(type->bytes, type->isSigned);
    if (sizeOf(*array.type) != type->bytes)
    {
      fail(text(subject, " has numbers of ", type->bytes, " bytes, which no file can hold"));
    }
  }
  return share;
}

template <class Given>
void ShareList::describeFurther(Share& share, const Given& given) const
{
  vtkhdf::Array& array = share.array;
  if (!given.componentNames.empty() &&
    static_cast<int>(given.componentNames.size()) != array.form.components)
  {
    fail(text(describe(array.location(), array.name), " has ", given.componentNames.size(),
      " component names for ", array.form.components, " components"));
  }
  array.componentNames = given.componentNames;
  array.label = given.label;
  share.isStatic = given.isStatic;
}

template <class Given>
Share& ShareList::addTuples(const Given& given, Layout layout)
{
  if (given.kind > GridArray::Kind::CellData)
  {
    fail("an array is neither the points, nor point data, nor cell data");
  }
  if (given.kind == GridArray::Kind::Points)
  {
    requireType(vtkhdf::schemaOf(block_.type).layout() == Layout::Rows ||
        block_.type == DataType::StructuredGrid,
      "points");
    if (!given.type.isFloat || given.components != 3)
    {
      fail("the mesh needs three coordinates of float or double for each point");
    }
    return addShare(Location::Mesh, vtkhdf::mesh::points, layout, given.type, 3);
  }
  const Location location =
    given.kind == GridArray::Kind::CellData ? Location::Cell : Location::Point;
  Share& share = addShare(location, given.name, layout, given.type, given.components);
  describeFurther(share, given);
  share.array.roles = given.attributes;
  for (const std::string& role : given.attributes)
  {
    if (!isAttributeName(role))
    {
      fail(text(describe(location, given.name), " has the attribute \"", role,
        "\", not one of VTK's, such as Scalars or Vectors"));
    }
  }
  if (given.name == vtkhdf::ghostArray)
  {
    if (given.type.bytes != 1 || given.components != 1)
    {
      fail(describe(location, given.name) + " needs one byte of flags for each tuple");
    }
    share.array.type = ValueType::UInt8; // VTK ignores any other.
  }
  return share;
}

void ShareList::add(const GridArray& given)
{
  requireType(vtkhdf::schemaOf(block_.type).layout() == Layout::Boxes, "boxes");
  Share& share = addTuples(given, Layout::Boxes);
  const vtkhdf::Array& array = share.array;
  const Box whole = block_.grid.whole(array.location());
  for (const simhdf::Block& block : given.blocks)
  {
    const Source source{static_cast<const std::byte*>(block.values), boxOf(block.held),
      boxOf(block.taken.value_or(block.held)), *array.type};
    if (source.taken.empty())
    {
      continue;
    }
    const auto refuse = [&](const std::string& cause)
    {
      fail(text("rank ", session_.rank(), " gives ", toString(source.taken), " of ",
        describe(array.location(), array.name), ", ", cause));
    };
    if (!whole.contains(source.taken))
    {
      refuse("which is not within the grid's " + toString(whole));
    }
    if (!source.held.contains(source.taken) || source.held.volume() > limits::valuesInDataset)
    {
      refuse("which is not within its buffer's " + toString(source.held));
    }
    if (source.values == nullptr)
    {
      refuse("but no values");
    }
    share.sources.push_back(source);
  }
}

/// For a rectilinear grid that is stored as a structured one. It has at most two long axes, so rank
/// 0 can give all its points.
void ShareList::addPointsOfAxes(const Axes& given)
{
  Share& share = addShare(Location::Mesh, vtkhdf::mesh::points, Layout::Boxes, given.type, 3);
  if (session_.rank() != 0)
  {
    return;
  }
  const Box& grid = block_.grid.extent;
  const ValueType type = *share.array.type;
  share.ownedValues = std::make_shared<Buffer>(3 * grid.volume(), sizeOf(type));
  withFloatType(type,
    [&](auto zero)
    {
      using T = decltype(zero);
      const auto at = [&](std::size_t axis, Index i)
      { return static_cast<const T*>(given.values[axis].values)[i % grid[axis].size()]; };
      T* xyz = share.ownedValues->as<T>();
      for (Index point = 0; point < grid.volume(); ++point)
      {
        *xyz++ = at(0, point);
        *xyz++ = at(1, point / grid[0].size());
        *xyz++ = at(2, point / grid[0].size() / grid[1].size());
      }
    });
  share.sources.push_back({share.ownedValues->data(), grid, grid, type});
}

void ShareList::add(const Axes& given)
{
  const bool isStoredByPoints =
    block_.type == DataType::StructuredGrid && !block_.grid.hasOnePointAxesLast();
  requireType(block_.type == DataType::RectilinearGrid || isStoredByPoints, "axes");
  if (!given.type.isFloat)
  {
    fail("the axes need coordinates of float or double");
  }
  for (std::size_t axis = 0; axis < 3 && session_.rank() == 0; ++axis)
  {
    const Rows& rows = given.values[axis];
    if (rows.count != block_.grid.extent[axis].size() || rows.values == nullptr)
    {
      fail(text("rank 0 gives ", rows.values == nullptr ? 0 : rows.count, " coordinates along ",
        "xyz"[axis], ", but the grid has ", block_.grid.extent[axis].size(), " points there"));
    }
  }
  if (isStoredByPoints)
  {
    addPointsOfAxes(given);
    return;
  }
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    Share& share = addShare(Location::Mesh, vtkhdf::mesh::axes[axis], Layout::Whole, given.type, 1);
    const Rows& rows = given.values[axis];
    share.values =
      session_.rank() == 0 ? bytesOf(rows.values, rows.count * given.type.bytes) : Bytes();
  }
}

void ShareList::add(const MeshArray& given)
{
  requireType(block_.type == DataType::UnstructuredGrid, "rows of points or cells");
  Share& share = addTuples(given, Layout::Rows);
  for (const auto& [values, count] : given.parts)
  {
    if (!fitsPart(values, count))
    {
      fail(text("rank ", session_.rank(), " gives ", count, " tuples of ",
        describe(share.array.location(), share.array.name), ", but a part has 0 to ",
        limits::rowsInPart, ", and values for them"));
    }
    if (count > 0)
    {
      share.sources.push_back(writing::sourceOfRows(values, count, *share.array.type));
    }
  }
}

void ShareList::add(const std::vector<Cells>& given)
{
  requireType(block_.type == DataType::UnstructuredGrid, "cells");
  std::vector<vtkhdf::PartCells> parts;
  for (const Cells& cells : given)
  {
    const auto isSound = [](const Ids& ids)
    { return fitsPart(ids.values, ids.count) && (ids.bytes == 4 || ids.bytes == 8); };
    const std::array lists{cells.offsets, cells.connectivity, cells.cellFaceOffsets,
      cells.cellFaces, cells.faceOffsets, cells.faceConnectivity};
    if (!Range{0, limits::rowsInPart + 1}.contains(cells.pointCount) ||
      !fitsPart(cells.types, cells.count) || !std::all_of(lists.begin(), lists.end(), isSound) ||
      !Range{0, 2}.contains(cells.firstId))
    {
      fail(text("rank ", session_.rank(), " gives cells without their values: a part has 0 to ",
        limits::rowsInPart, " points, cells and ids, of 32 or 64 bits, counted from 0 or 1"));
    }
    if (cells.pointCount > 0 || cells.count > 0)
    {
      parts.push_back(partOf(cells));
    }
  }
  const h5::Place place{session_.name(),
    (block_.path.empty() ? "" : block_.describe() + ": ") + text("rank ", session_.rank())};
  std::vector<Share> shares = sharesOfCells(number_, parts, place);
  std::move(shares.begin(), shares.end(), std::back_inserter(shares_));
}

void ShareList::add(const FieldArray& given)
{
  const bool counts = session_.rank() == 0;
  Share& share =
    addShare(Location::Field, given.name, Layout::Whole, given.type, counts ? given.components : 1);
  share.isStatic = given.isStatic;
  share.isNeeded = counts && given.tuples > 0;
  if (!counts)
  {
    return;
  }
  describeFurther(share, given);
  if (given.tuples < 0 || (given.tuples > 0 && given.values == nullptr) ||
    given.tuples > limits::valuesInDataset / limits::components)
  {
    fail(
      text(describe(Location::Field, given.name), " has ", given.tuples, " tuples but no values"));
  }
  if (given.type)
  {
    share.values = bytesOf(given.values, given.tuples * given.components * given.type->bytes);
  }
  for (Index i = 0; !given.type && i < given.tuples; ++i)
  {
    const char* value = static_cast<const std::string*>(given.values)[i].c_str();
    share.values.insert(share.values.end(), value, value + std::strlen(value) + 1);
  }
}

} // namespace simhdf::api
