#include "Writers/Pipeline/GridStep.h"

#include "Library/Vtkhdf/Names.h"
#include "Library/Write/Arguments.h"
#include "Writers/Pipeline/ArrayNames.h"

#include <vtkCellData.h>
#include <vtkDataSet.h>
#include <vtkPointData.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace simhdf::pipeline
{
using Kind = GridArray::Kind;

namespace
{

/// What the ranks tell each other of an array.
struct Declaration
{
  std::string name;
  /// Nothing for an array that cannot be written.
  std::optional<ValueType> type;
  int components = 0;
  std::vector<std::string> componentNames = {};
  std::vector<std::string> attributes = {};
  std::string warning = {};

  auto members() { return std::tie(name, type, components, componentNames, attributes, warning); }
};

struct Corner
{
  Box index;
  std::array<double, 3> position;
};

const char* nameOf(Kind kind)
{
  return kind == Kind::CellData ? "cell" : "point";
}

vtkDataSetAttributes* arraysOf(const GridPiece& piece, Kind kind)
{
  return piece.data->GetAttributes(
    kind == Kind::CellData ? vtkDataObject::CELL : vtkDataObject::POINT);
}

Declaration declare(const NamedArray& named, vtkDataSetAttributes* arrays, Kind kind)
{
  auto* numbers = vtkDataArray::SafeDownCast(named.array);
  if (numbers == nullptr)
  {
    return {named.name, std::nullopt, 0, {}, {},
      text("the ", nameOf(kind), " array \"", named.name,
        "\" is left out, since VTKHDF holds only numbers for points and cells")};
  }
  Declaration declaration{named.name, valueTypeOf(numbers).value_or(ValueType::UInt8),
    numbers->GetNumberOfComponents(), componentNamesOf(numbers), {}, named.warning};
  // The most specific comes first, since VTK's reader takes only that one.
  for (int role = vtkDataSetAttributes::NUM_ATTRIBUTES; role-- > 0;)
  {
    if (arrays->GetAbstractAttribute(role) == numbers)
    {
      declaration.attributes.emplace_back(vtkDataSetAttributes::GetAttributeTypeAsString(role));
    }
  }
  return declaration;
}

/// Each array once. Those that keep their name in the file come first, so that none has to yield.
std::vector<Declaration> merged(const std::vector<std::vector<Declaration>>& ofRanks, Kind kind)
{
  const auto describe = [](const Declaration& one)
  { return one.type ? text(one.components, " x ", simhdf::nameOf(*one.type)) : "text"; };
  std::map<std::pair<bool, std::string>, Declaration> byName;
  for (const std::vector<Declaration>& ofRank : ofRanks)
  {
    for (const Declaration& one : ofRank)
    {
      const bool isRenamed = !vtkhdf::isStorable(vtkhdf::Location::Point, one.name);
      const Declaration& first = byName.try_emplace({isRenamed, one.name}, one).first->second;
      if (first.type != one.type || first.components != one.components)
      {
        throw Error(text("the pieces of the input disagree: the ", nameOf(kind), " array \"",
          one.name, "\" is ", describe(first), " in one and ", describe(one), " in another"));
      }
    }
  }
  std::vector<Declaration> all;
  all.reserve(byName.size());
  for (auto& [key, declaration] : byName)
  {
    all.push_back(std::move(declaration));
  }
  return all;
}

template <class T>
std::vector<T> joined(const std::vector<std::vector<T>>& lists)
{
  std::vector<T> all;
  for (const std::vector<T>& list : lists)
  {
    all.insert(all.end(), list.begin(), list.end());
  }
  return all;
}

} // namespace

GridStep::GridStep(const Request& request, vtkDataObject* input, double time)
  : request_(request)
  , pieces_(gridPiecesOf(input))
{
  const Ranks& ranks = request.ranks();
  for (const GridPiece& piece : pieces_)
  {
    grid_ = boundingBox(grid_, piece.extent);
  }
  for (const Box& ofRank : ranks.gather(grid_))
  {
    grid_ = boundingBox(grid_, ofRank);
  }
  grid_ = ranks.broadcast(grid_);
  if (grid_.empty())
  {
    return;
  }

  std::vector<Holding> points;
  std::vector<Holding> cells;
  for (const GridPiece& piece : pieces_)
  {
    points.push_back(piece.points(grid_));
    cells.push_back(piece.cells(grid_));
  }
  if (ranks.any(input->IsA("vtkCompositeDataSet") != 0))
  {
    requireOneGrid(points);
  }
  const Side pointSide = divide(Kind::PointData, points);
  addMesh(pointSide);
  for (const Side& side : {pointSide, divide(Kind::CellData, cells)})
  {
    addArrays(side);
    addBlanking(side);
  }
  fields_ = fieldsOf(request, input, time);
}

/// The blocks of a composite may be grids of their own, whose indices only happen to overlap.
void GridStep::requireOneGrid(const std::vector<Holding>& points) const
{
  std::vector<Corner> corners;
  for (std::size_t i = 0; i < pieces_.size(); ++i)
  {
    for (unsigned corner = 0; corner < 8 && !points[i].core.empty(); ++corner)
    {
      Box index = points[i].core;
      for (unsigned axis = 0; axis < 3; ++axis)
      {
        const Index at = (corner >> axis & 1U) != 0 ? index[axis].end - 1 : index[axis].begin;
        index[axis] = {at, at + 1};
      }
      corners.push_back({index, pieces_[i].pointAt(index)});
    }
  }
  const auto distance = [](const std::array<double, 3>& a, const std::array<double, 3>& b)
  { return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]); };
  for (const Corner& corner : joined(request_.ranks().allGather(corners)))
  {
    for (std::size_t i = 0; i < pieces_.size(); ++i)
    {
      if (points[i].core.contains(corner.index) &&
        distance(pieces_[i].pointAt(corner.index), corner.position) >
          1e-6 * (distance(corner.position, {}) + pieces_[i].data->GetLength()))
      {
        throw Error(text("the blocks of the input are not pieces of one grid: two of them have ",
          "the point ", toString(corner.index), " in different places; Extract Block picks one"));
      }
    }
  }
}

GridStep::Side GridStep::divide(Kind kind, const std::vector<Holding>& mine) const
{
  const Ranks& ranks = request_.ranks();
  const std::vector<std::vector<Holding>> ofRanks = ranks.allGather(mine);
  std::size_t position = 0;
  for (int rank = 0; rank < ranks.rank(); ++rank)
  {
    position += ofRanks[rank].size();
  }
  const std::vector<Holding> all = joined(ofRanks);
  Side side{kind};
  for (const Holding& holding : mine)
  {
    side.held.push_back(holding.held);
    side.owned.push_back(ownedBoxes(all, position++));
  }
  return side;
}

void GridStep::addBlocks(
  GridArray& array, const Side& side, std::size_t piece, const ArrayPointer& values)
{
  const Box& held = side.held[piece];
  if (values->GetNumberOfTuples() != held.volume())
  {
    throw Error(text("the input's ", nameOf(side.kind), " array \"", array.name, "\" has ",
      values->GetNumberOfTuples(), " tuples, but its piece has ", held.volume(), ' ',
      nameOf(side.kind), 's'));
  }
  kept_.push_back(values);
  for (const Box& box : side.owned[piece])
  {
    array.blocks.push_back({bytesOf(values), region::extentOf(held), region::extentOf(box)});
  }
}

void GridStep::addMesh(const Side& points)
{
  const bool anyDouble = request_.ranks().any(std::any_of(pieces_.begin(), pieces_.end(),
    [](const GridPiece& piece) { return valueTypeOf(piece.coordinates) == ValueType::Float64; }));
  const ValueType type = anyDouble ? ValueType::Float64 : ValueType::Float32;
  GridArray mesh{Kind::Points, "", region::numberTypeOf(type), 3, {}};
  for (std::size_t i = 0; i < pieces_.size(); ++i)
  {
    addBlocks(mesh, points, i, converted(pieces_[i].coordinates, type));
  }
  arrays_.push_back(std::move(mesh));
}

void GridStep::addArrays(const Side& side)
{
  std::vector<Declaration> mine;
  std::multimap<std::string, std::pair<std::size_t, vtkAbstractArray*>> holders;
  for (std::size_t i = 0; i < pieces_.size(); ++i)
  {
    vtkDataSetAttributes* arrays = arraysOf(pieces_[i], side.kind);
    for (const NamedArray& named : namedArraysOf(side.held[i].empty() ? nullptr : arrays))
    {
      if (named.name != vtkDataSetAttributes::GhostArrayName())
      {
        mine.push_back(declare(named, arrays, side.kind));
        holders.insert({named.name, {i, named.array}});
      }
    }
  }

  const Ranks& ranks = request_.ranks();
  for (const Declaration& one : ranks.broadcast(merged(ranks.gather(mine), side.kind)))
  {
    if (!one.warning.empty())
    {
      request_.warn(one.warning);
    }
    if (!one.type)
    {
      continue;
    }
    GridArray& array = arrays_.emplace_back(GridArray{side.kind, one.name,
      region::numberTypeOf(*one.type), one.components, {}, one.componentNames, one.attributes});
    for (auto [next, end] = holders.equal_range(one.name); next != end; ++next)
    {
      const auto [piece, values] = next->second;
      addBlocks(array, side, piece, plainArray(vtkDataArray::SafeDownCast(values)));
    }
  }
}

/// Of the ghost flags, only blanking means anything in a whole grid.
void GridStep::addBlanking(const Side& side)
{
  const std::uint8_t hidden = side.kind == Kind::CellData ? int{vtkDataSetAttributes::HIDDENCELL}
                                                          : vtkDataSetAttributes::HIDDENPOINT;
  const char* name = vtkDataSetAttributes::GhostArrayName();
  std::vector<ArrayPointer> flags(pieces_.size());
  std::uint8_t found = 0;
  for (std::size_t i = 0; i < pieces_.size(); ++i)
  {
    vtkDataArray* ghosts = arraysOf(pieces_[i], side.kind)->GetArray(name);
    if (ghosts == nullptr || ghosts->GetNumberOfValues() != side.held[i].volume())
    {
      continue;
    }
    flags[i] = converted(plainArray(ghosts), ValueType::UInt8);
    const auto* values = valuesOf<std::uint8_t>(flags[i]);
    for (const Box& box : side.owned[i])
    {
      forEachRun(box.slab(), side.held[i].slab(), box.slab(),
        [&](Index start, Index, Index length)
        { found |= std::reduce(values + start, values + start + length, 0, std::bit_or<>()); });
    }
  }
  if (!request_.ranks().any((found & hidden) != 0))
  {
    return;
  }

  GridArray& array =
    arrays_.emplace_back(GridArray{side.kind, name, NumberType::of<std::uint8_t>(), 1, {}});
  for (std::size_t i = 0; i < pieces_.size(); ++i)
  {
    const Index count = side.held[i].volume();
    const ArrayPointer blanking = newArray(ValueType::UInt8, count);
    auto* target = valuesOf<std::uint8_t>(blanking);
    std::fill_n(target, count, 0);
    if (flags[i] != nullptr)
    {
      const auto* source = valuesOf<std::uint8_t>(flags[i]);
      std::transform(
        source, source + count, target, [hidden](std::uint8_t flag) { return flag & hidden; });
    }
    addBlocks(array, side, i, blanking);
  }
}

void GridStep::writeTo(StructuredGridFile& file) const
{
  file.write(arrays_);
  for (const Field& field : fields_)
  {
    file.write(field.view());
  }
}

} // namespace simhdf::pipeline
