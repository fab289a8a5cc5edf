#include "Readers/H5cPartition/BlockReading.h"

#include "Readers/Common/Attributes.h"
#include "Readers/Common/BlockDealing.h"
#include "Readers/Common/Cells.h"
#include "Readers/H5cPartition/BlockPoints.h"
#include "Readers/H5cPartition/Columns.h"

#include <vtkCellData.h>
#include <vtkDataObjectTypes.h>
#include <vtkInformation.h>
#include <vtkPartitionedDataSetCollection.h>
#include <vtkPointData.h>
#include <vtkUnstructuredGrid.h>

namespace simhdf::h5c
{
namespace
{

/// The means of the values on the lower and the upper faces of cells. It may overwrite `lower`.
ArrayPointer meanOf(vtkDataArray* lower, vtkDataArray* upper)
{
  const ValueType stored = valueTypeOf(lower).value();
  const ValueType type = isFloat(stored) ? stored : ValueType::Float64;
  ArrayPointer mean = converted(lower, type);
  const ArrayPointer other = converted(upper, type);
  withFloatType(type,
    [&](auto zero)
    {
      auto* values = valuesOf<decltype(zero)>(mean);
      std::transform(values, values + mean->GetNumberOfValues(), valuesOf<decltype(zero)>(other),
        values, [](auto a, auto b) { return (a + b) / 2; });
    });
  return mean;
}

void addRootAttributes(const h5::Group& root, vtkFieldData* fields)
{
  for (const auto& [name, attribute] : attributesForFieldData(root))
  {
    if (fields->HasArray(name.c_str()) == 0)
    {
      const ArrayPointer array = newArray(attribute.type(), attribute.size());
      attribute.readInto(bytesOf(array));
      fields->AddArray(named(array, name));
    }
  }
}

/// What the blocks of one step share.
struct StepReading
{
  const StepRequest& step;
  const PartitionOptions& options;
  bool isCollection;
  std::function<void()> onProgress;
  mutable std::map<std::string, h5::Group> otherFiles{};

  const h5::Group& rootOf(const StoredArray& array) const
  {
    if (array.isBorrowed() && otherFiles.count(array.borrowedFrom) == 0)
    {
      otherFiles.emplace(array.borrowedFrom, step.file.openOther(array.borrowedFrom));
    }
    return array.isBorrowed() ? otherFiles.at(array.borrowedFrom) : step.file.root();
  }

  const std::string& nameOf(const Member& member) const
  {
    if (isCollection)
    {
      return member.nameInBlock;
    }
    const bool isSelectedByPath = step.selection.has(Blocks, member.path);
    return member.origin == Member::Derived && !isSelectedByPath ? member.nameInBlock : member.path;
  }

  void addFieldData(const Block& block, vtkFieldData* fields) const
  {
    for (const Member& member : block.members)
    {
      const StoredArray& array = *member.stored;
      if (member.isSelected && member.fit.place == Fit::Field)
      {
        const h5::Dataset data =
          step.file.root().dataset(array.isPartitioned ? array.path + "/data" : array.path);
        fields->AddArray(named(data.shape().empty()
            ? readArray(h5::SlabReader(data), {}, array.isComplex ? 2 : 1)
            : readField({data, {{0, data.shape().front()}}},
                componentsOf(data.place(), data.shape(), 1), options.tensors),
          nameOf(member)));
      }
      if (member.fit.place == Fit::IsCoordinates || (member.isSelected && member.fault.empty()))
      {
        addUnits(fields, nameOf(member), array.units);
      }
    }
  }
};

class BlockReader
{
public:
  BlockReader(const StepReading& reading, const Block& block)
    : reading_(reading)
    , step_(reading.step)
    , block_(block)
    , axes_(block.shape.points.size())
    , points_(block.shape, reading.options,
        [this]() -> const h5::Group& { return reading_.rootOf(*block_.shape.leader); })
  {
    for (const Member& member : block.members)
    {
      byPath_[member.path] = &member;
    }
  }

  void read(const Piece& piece, vtkDataSet* output) const
  {
    const BlockShape& shape = block_.shape;
    auto* vertices = vtkUnstructuredGrid::SafeDownCast(output);
    if (shape.isGrid && vertices == nullptr)
    {
      const GridPiece gridPiece(shape.box(), step_, piece, block_.key);
      points_.placeGrid(step_, gridPiece, pointsVersion(), output);
      addValues(gridPiece.pointsInFile(), gridPiece.cellsInFile(), output);
      gridPiece.finish(step_, output);
    }
    else if (!shape.isGrid && vertices != nullptr)
    {
      const Range rows = piece.shareOf(shape.points.front());
      StridedBox box{shape.box()};
      box.bounds[axes_ - 1] = rows;
      vertices->SetPoints(points_.points(step_, box, block_.key, pointsVersion()));
      addValues(box, box, output);
      const Index first = rows.empty() ? 0 : box.volume() / rows.size() * rows.begin;
      addVertices(step_, block_.key, {first, first + box.volume()}, vertices);
    }
    else if (!shape.box().empty())
    {
      throw Error(step_.file.path(), shape.leader->path,
        text("has the shape ", toString(shape.leader->shape), ", which makes ",
          shape.isGrid ? "a grid" : "points", " where other steps do not; set Layout"));
    }
  }

private:
  /// The selection has a say in the layout, so the same file may be read in another way.
  std::string layoutVersion() const
  {
    return text(' ', block_.shape.coordinates.label(), toString(block_.shape.points),
      block_.shape.order.directions[0], block_.shape.trimming.sharedPlanes, reading_.isCollection);
  }

  std::string pointsVersion() const
  {
    const BlockShape& shape = block_.shape;
    if (shape.coordinates.arrays.empty())
    {
      return layoutVersion();
    }
    return layoutVersion() +
      (shape.leader->isBorrowed() ? fileVersion(shape.leader->borrowedFrom) : step_.fileVersion);
  }

  StoredTuples tuplesOf(const Member& member, const StridedBox& box) const
  {
    const StoredRows rows(step_.file.root(), *member.stored, member.fit.trimming);
    const int components = componentsOf(rows.dataset().place(), rows.dataset().shape(), axes_);
    return {rows.within(box, axes_), components};
  }

  /// `box` is along the stored axes.
  ArrayPointer readAsStored(const Member& member, const StridedBox& box) const
  {
    if (member.fit.hasComponentsFirst)
    {
      const auto columns =
        StoredRows(step_.file.root(), *member.stored, {}).componentsWithin(box, axes_);
      return readColumns(columns, static_cast<int>(columns.size()));
    }
    const auto within = [&](const StridedBox& part)
    {
      const auto [rows, components] = tuplesOf(member, part);
      return readField(rows, components, reading_.options.tensors);
    };
    if (member.origin != Member::AtCells)
    {
      return within(box);
    }
    StridedBox upper = box;
    upper.bounds[member.fit.faceAxis] = box.bounds[member.fit.faceAxis].shifted(1);
    return meanOf(within(box), within(upper));
  }

  void addValues(const StridedBox& points, const StridedBox& cells, vtkDataSet* output) const
  {
    const AxisOrder& order = block_.shape.order;
    for (const bool onPoints : {true, false})
    {
      const StridedBox& box = onPoints ? points : cells;
      std::vector<std::string> paths;
      for (const Member& member : block_.members)
      {
        if (member.isSelected && member.fit.isOnMesh() &&
          (member.fit.place == Fit::Points) == onPoints)
        {
          paths.push_back(member.path);
        }
      }
      ArraySource source{"array ", step_.fileVersion + layoutVersion() + toString(box),
        block_.derived,
        [&](const std::string& path)
        { return order.forVtk(readAsStored(*byPath_.at(path), order.asStored(box)), box); },
        reading_.onProgress};
      source.outputName = [&](const std::string& path)
      { return reading_.nameOf(*byPath_.at(path)); };
      source.tuples = [&](const std::string& path) -> std::optional<StoredTuples>
      {
        const Member& member = *byPath_.at(path);
        if (member.origin != Member::Stored || member.fit.hasComponentsFirst ||
          !order.isThatOfVtk())
        {
          return std::nullopt;
        }
        StoredTuples tuples = tuplesOf(member, box);
        const bool isAsStored = !reading_.options.tensors.rearrange(tuples.components);
        return isAsStored ? std::optional(std::move(tuples)) : std::nullopt;
      };
      addArrays(step_, source, paths,
        output->GetAttributes(onPoints ? vtkDataObject::POINT : vtkDataObject::CELL));
    }
    chooseActiveArrays(output);
    if (reading_.options.partitionIds)
    {
      addGenerated(output->GetCellData(), order.forVtk(partitionIds(order.asStored(cells)), cells));
    }
  }

  /// A cell belongs to the writer rank that has its lowest corner.
  ArrayPointer partitionIds(const StridedBox& cells) const
  {
    const auto isDivided = [this](const Member& member)
    {
      const bool setsShape = member.stored == block_.shape.leader;
      return member.stored->isPartitioned && member.fault.empty() &&
        (setsShape || (member.fit.isOnMesh() && !block_.shape.leader->isPartitioned));
    };
    const auto divided = std::find_if(block_.members.begin(), block_.members.end(), isDivided);
    std::vector<std::int32_t> writers{0};
    if (divided != block_.members.end() && cells.volume() > 0)
    {
      writers =
        StoredRows(reading_.rootOf(*divided->stored), *divided->stored, divided->fit.trimming)
          .writersOf(cells.bounds[axes_ - 1], cells.stride[axes_ - 1]);
    }
    ArrayPointer ids = named(newArray(ValueType::Int32, cells.volume()), "PartitionId");
    auto* next = valuesOf<std::int32_t>(ids);
    const Index cellsInLayer = cells.volume() / static_cast<Index>(writers.size());
    for (const std::int32_t writer : writers)
    {
      next = std::fill_n(next, cellsInLayer, writer);
    }
    return ids;
  }

  const StepReading& reading_;
  const StepRequest& step_;
  const Block& block_;
  std::size_t axes_;
  BlockPoints points_;
  std::map<std::string, const Member*> byPath_;
};

void readBlock(
  const StepReading& reading, const Block& block, const Piece& piece, vtkDataSet* output)
{
  reading.addFieldData(block, output->GetFieldData());
  if (block.shape.leader != nullptr)
  {
    BlockReader(reading, block).read(piece, output);
  }
}

void readCollection(const StepReading& reading, const std::vector<const Block*>& blocks,
  const SeriesPlan& plan, vtkPartitionedDataSetCollection* output)
{
  // A block that the step lacks keeps its entry, so that the others keep their numbers.
  std::map<std::string, unsigned> positions;
  output->SetNumberOfPartitionedDataSets(static_cast<unsigned>(plan.blocks.size()));
  for (unsigned i = 0; i < plan.blocks.size(); ++i)
  {
    positions[plan.blocks[i].key] = i;
    output->SetNumberOfPartitions(i, 0);
    output->GetMetaData(i)->Set(vtkCompositeDataSet::NAME(), plan.blocks[i].name);
  }
  std::vector<Index> sizes;
  for (const Block* block : blocks)
  {
    const Box box = block->shape.box();
    sizes.push_back(
      (block->shape.isGrid ? GridWindow(box, reading.step.sampling).points() : box).volume());
  }
  const std::vector<std::optional<Piece>> pieces = dealBlocks(sizes, reading.step.piece);
  for (std::size_t i = 0; i < blocks.size(); ++i)
  {
    const auto position = positions.find(blocks[i]->key);
    if (blocks[i]->shape.leader == nullptr)
    {
      reading.addFieldData(*blocks[i], output->GetFieldData());
    }
    else if (position == positions.end())
    {
      throw Error(reading.step.file.path(), blocks[i]->name(), "is a new block; reload the files");
    }
    else if (pieces[i] && sizes[i] > 0)
    {
      const auto data = vtk::TakeSmartPointer(
        vtkDataObjectTypes::NewDataObject(plan.blocks[position->second].dataType));
      readBlock(reading, *blocks[i], *pieces[i], vtkDataSet::SafeDownCast(data));
      output->SetPartition(position->second, 0, data);
    }
  }
}

} // namespace

void readBlocks(const StepRequest& step, const StepLayout& layout, const SeriesPlan& plan,
  const PartitionOptions& options, vtkDataObject* output)
{
  const std::vector<const Block*> blocks = layout.shownBlocks();
  double stages = 1;
  for (const Block* block : blocks)
  {
    layout.check(*block, step.request);
    stages += static_cast<double>(std::count_if(
      block->members.begin(), block->members.end(), std::mem_fn(&Member::isSelected)));
  }
  layout.check(layout.outside(), step.request);

  // Each report costs ParaView a message, and a file may have thousands of small arrays.
  double done = 0;
  const auto onProgress = [&]
  {
    if (++done; std::floor(100 * done / stages) > std::floor(100 * (done - 1) / stages))
    {
      step.request.progress(done / stages);
    }
  };
  auto* collection = vtkPartitionedDataSetCollection::SafeDownCast(output);
  const StepReading reading{step, options, collection != nullptr, onProgress};
  if (collection != nullptr)
  {
    readCollection(reading, blocks, plan, collection);
  }
  else if (blocks.size() > 1)
  {
    throw Error(step.file.path(), "", "has gained a block; reload the files");
  }
  else if (!blocks.empty())
  {
    readBlock(reading, *blocks.front(), step.piece, vtkDataSet::SafeDownCast(output));
  }
  reading.addFieldData(layout.outside(), output->GetFieldData());
  addRootAttributes(step.file.root(), output->GetFieldData());
}

} // namespace simhdf::h5c
