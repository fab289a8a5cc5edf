#include "Writers/Pipeline/InputPieces.h"

#include <vtkDataAssembly.h>
#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMatrix3x3.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPartitionedDataSet.h>
#include <vtkPartitionedDataSetCollection.h>
#include <vtkRectilinearGrid.h>
#include <vtkStructuredGrid.h>

#include <algorithm>
#include <numeric>

namespace simhdf::pipeline
{
using vtkhdf::DataType;

namespace
{

[[noreturn]] void refuse(vtkDataObject* object)
{
  throw Error(text("the input holds a ", object->GetClassName(), ", but only grids, meshes, ",
    "surfaces, particles and blocks of these can be written"));
}

/// The smallest box around all that is not flagged as a duplicate.
Box withoutGhosts(const std::uint8_t* row, const Box& held)
{
  static_assert(int{vtkDataSetAttributes::DUPLICATEPOINT} == vtkDataSetAttributes::DUPLICATECELL);
  const auto isOwn = [](std::uint8_t flag)
  { return (flag & vtkDataSetAttributes::DUPLICATEPOINT) == 0; };
  Box core;
  for (Index k = held[2].begin; k < held[2].end; ++k)
  {
    for (Index j = held[1].begin; j < held[1].end; ++j, row += held[0].size())
    {
      const auto* end = row + held[0].size();
      const auto* first = std::find_if(row, end, isOwn);
      const auto* last =
        std::find_if(std::reverse_iterator(end), std::reverse_iterator(first), isOwn).base();
      const Range along = Range{first - row, last - row}.shifted(held[0].begin);
      core = boundingBox(core, {{along, {j, j + 1}, {k, k + 1}}});
    }
  }
  return core;
}

void describeGrid(InputPiece& piece, const int* extent)
{
  piece.extent = Box::fromExtent(extent);
  if (piece.points != piece.extent.volume())
  {
    throw Error(text("the input has ", piece.points, " points, but its extent ",
      toString(piece.extent), " has ", piece.extent.volume()));
  }
  for (const Kind kind : pointsAndCells)
  {
    const Box held = kind == Kind::CellData ? cellsOf(piece.extent, piece.extent) : piece.extent;
    if (const ArrayPointer ghosts = findValues(piece.data, ghostArrayOf(kind), held.volume()))
    {
      const auto* flags = valuesOf<std::uint8_t>(ghosts);
      piece.cores[sideOf(kind)] = withoutGhosts(flags, held);
      piece.isBlanked[sideOf(kind)] =
        (std::reduce(flags, flags + held.volume(), 0, std::bit_or<>()) & hiddenFlagOf(kind)) != 0;
    }
  }
  const Box core = piece.holding(Kind::PointData, piece.extent).core;
  for (unsigned corner = 0; corner < 8 && !core.empty(); ++corner)
  {
    Box index = core;
    for (unsigned axis = 0; axis < 3; ++axis)
    {
      const Index at = (corner >> axis & 1U) != 0 ? index[axis].end - 1 : index[axis].begin;
      index[axis] = {at, at + 1};
    }
    piece.corners.push_back({index, piece.pointAt(index)});
  }
}

void describeAxes(InputPiece& piece, vtkRectilinearGrid* grid)
{
  const std::array axes{grid->GetXCoordinates(), grid->GetYCoordinates(), grid->GetZCoordinates()};
  const Box extent = Box::fromExtent(grid->GetExtent());
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (axes[axis] == nullptr || axes[axis]->GetNumberOfValues() != extent[axis].size())
    {
      throw Error(text(
        "the input's coordinates along axis ", axis, " do not fit its extent ", toString(extent)));
    }
    piece.needsDoubles = piece.needsDoubles || valueTypeOf(axes[axis]) != ValueType::Float32;
    const ArrayPointer values = converted(plainArray(axes[axis]), ValueType::Float64);
    piece.axes[axis].assign(
      valuesOf<double>(values), valuesOf<double>(values) + extent[axis].size());
  }
}

void describe(InputPiece& piece)
{
  vtkDataSet* data = piece.data;
  auto* image = vtkImageData::SafeDownCast(data);
  auto* rectilinear = vtkRectilinearGrid::SafeDownCast(data);
  auto* structured = vtkStructuredGrid::SafeDownCast(data);
  piece.type = image != nullptr ? DataType::ImageData
    : rectilinear != nullptr    ? DataType::RectilinearGrid
    : structured != nullptr     ? DataType::StructuredGrid
                                : DataType::UnstructuredGrid;
  piece.points = data->GetNumberOfPoints();
  piece.cells = data->GetNumberOfCells();
  for (const Kind kind : pointsAndCells)
  {
    const std::vector<ArrayReport> arrays = reportArrays(data, kind);
    piece.arrays.insert(piece.arrays.end(), arrays.begin(), arrays.end());
  }
  if (piece.points == 0)
  {
    return;
  }
  if (rectilinear != nullptr)
  {
    describeAxes(piece, rectilinear);
    describeGrid(piece, rectilinear->GetExtent());
    return;
  }
  auto* pointSet = vtkPointSet::SafeDownCast(data);
  if (pointSet == nullptr && image == nullptr)
  {
    refuse(data);
  }
  piece.needsDoubles = pointSet == nullptr || pointSet->GetPoints()->GetDataType() != VTK_FLOAT;
  if (image != nullptr)
  {
    image->GetOrigin(piece.geometry.origin.data());
    image->GetSpacing(piece.geometry.spacing.data());
    std::copy_n(image->GetDirectionMatrix()->GetData(), 9, piece.geometry.direction.begin());
  }
  if (piece.isGrid())
  {
    describeGrid(piece, image != nullptr ? image->GetExtent() : structured->GetExtent());
  }
}

template <class Composite>
std::string nameOfChild(Composite* composite, unsigned child)
{
  const char* name = composite->HasMetaData(child) != 0
    ? composite->GetMetaData(child)->Get(vtkCompositeDataSet::NAME())
    : nullptr;
  return name != nullptr ? name : "";
}

/// For each block of a collection, the names of the groups in which its assembly first has it.
void findGroups(vtkDataAssembly* assembly, int node, const std::vector<std::string>& path,
  std::map<unsigned, std::vector<std::string>>& groups)
{
  const std::vector<unsigned> blocks = assembly->GetDataSetIndices(node, false);
  const std::vector<int> children = assembly->GetChildNodes(node, false);
  // A node with one block and nothing else stands for that block.
  const bool isLeaf = blocks.size() == 1 && children.empty() && !path.empty();
  for (const unsigned block : blocks)
  {
    groups.try_emplace(block, path.begin(), path.end() - (isLeaf ? 1 : 0));
  }
  for (const int child : children)
  {
    std::vector<std::string> below = path;
    below.emplace_back(
      assembly->GetAttributeOrDefault(child, "label", assembly->GetNodeName(child)));
    findGroups(assembly, child, below, groups);
  }
}

/// Walks down the input, with a piece that says where it is.
class LeafCollector
{
public:
  void add(vtkDataObject* object, InputPiece place)
  {
    if (object != nullptr)
    {
      place.fieldHolders.insert(place.fieldHolders.begin(), object);
    }
    if (object != nullptr && object->IsA("vtkUniformGridAMR") + object->IsA("vtkAMRDataObject") > 0)
    {
      refuse(object);
    }
    if (auto* tree = vtkMultiBlockDataSet::SafeDownCast(object))
    {
      addChildren(tree, tree->GetNumberOfBlocks(), {}, place,
        [tree](unsigned child) { return tree->GetBlock(child); });
    }
    else if (auto* collection = vtkPartitionedDataSetCollection::SafeDownCast(object))
    {
      std::map<unsigned, std::vector<std::string>> groups;
      if (vtkDataAssembly* assembly = collection->GetDataAssembly())
      {
        findGroups(assembly, vtkDataAssembly::GetRootNode(), {}, groups);
      }
      addChildren(collection, collection->GetNumberOfPartitionedDataSets(), groups, place,
        [collection](unsigned child) { return collection->GetPartitionedDataSet(child); });
    }
    else if (auto* partitions = vtkPartitionedDataSet::SafeDownCast(object))
    {
      pieces.push_back(place);
      for (unsigned i = 0; i < partitions->GetNumberOfPartitions(); ++i)
      {
        add(partitions->GetPartitionAsDataObject(i), place);
      }
    }
    else
    {
      addLeaf(object, std::move(place));
    }
  }

  std::vector<InputPiece> pieces;

private:
  template <class Composite, class ChildAt>
  void addChildren(Composite* composite, unsigned count,
    std::map<unsigned, std::vector<std::string>> groups, const InputPiece& place,
    const ChildAt& childAt)
  {
    // A block must not take the name of a group beside it, nor that of another block.
    std::set<std::vector<std::string>> taken;
    for (const auto& [child, path] : groups)
    {
      for (auto end = path.begin(); end != path.end();)
      {
        taken.emplace(path.begin(), ++end);
      }
    }
    for (unsigned child = 0; child < count; ++child)
    {
      std::string name = nameOfChild(composite, child);
      name = name.empty() ? text("Block", child) : name;
      std::vector<std::string>& path = groups[child];
      path.push_back(name);
      for (int number = 2; !taken.insert(path).second; ++number)
      {
        path.back() = text(name, '_', number);
      }
      InputPiece below = place;
      below.position.push_back(child);
      below.path.insert(below.path.end(), path.begin(), path.end());
      add(childAt(child), std::move(below));
    }
  }

  void addLeaf(vtkDataObject* object, InputPiece piece)
  {
    piece.data = vtkDataSet::SafeDownCast(object);
    if (piece.data != nullptr)
    {
      describe(piece);
    }
    else if (object != nullptr)
    {
      refuse(object);
    }
    pieces.push_back(std::move(piece));
  }
};

} // namespace

std::uint8_t hiddenFlagOf(Kind kind)
{
  return kind == Kind::CellData ? int{vtkDataSetAttributes::HIDDENCELL}
                                : int{vtkDataSetAttributes::HIDDENPOINT};
}

ArrayReport ghostArrayOf(Kind kind)
{
  return {kind, vtkhdf::ghostArray, ValueType::UInt8, 1};
}

Holding InputPiece::holding(Kind kind, const Box& grid) const
{
  const Box heldCells = cellsOf(extent, grid);
  const Box ownCells = heldCells.empty() ? Box() : cores[1].value_or(heldCells);
  if (kind == Kind::CellData)
  {
    return {heldCells, ownCells};
  }
  return {extent, cores[0].value_or(heldCells.empty() ? extent : pointsOf(ownCells, grid))};
}

std::array<double, 3> InputPiece::pointAt(const Box& onePoint) const
{
  std::array<double, 3> point{};
  data->GetPoint(offsetOf(onePoint.slab(), extent.slab()), point.data());
  return point;
}

Box gridOf(const Pieces& pieces)
{
  Box grid;
  for (const InputPiece* piece : pieces)
  {
    grid = boundingBox(grid, piece->extent);
  }
  return grid;
}

std::vector<InputPiece> surveyInput(const Request& request, vtkDataObject* input, double time)
{
  const Ranks& ranks = request.ranks();
  LeafCollector collector;
  collector.add(input, {});
  for (InputPiece& piece : collector.pieces)
  {
    piece.rank = ranks.rank();
    piece.fields = fieldsOf(piece.fieldHolders, time, false);
  }
  std::vector<std::vector<InputPiece>> ofRanks = ranks.allGather(collector.pieces);
  ofRanks[ranks.rank()] = std::move(collector.pieces);
  std::vector<InputPiece> all;
  for (std::vector<InputPiece>& ofRank : ofRanks)
  {
    std::move(ofRank.begin(), ofRank.end(), std::back_inserter(all));
  }
  return all;
}

} // namespace simhdf::pipeline
