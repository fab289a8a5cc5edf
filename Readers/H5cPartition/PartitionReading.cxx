#include "Readers/H5cPartition/PartitionReading.h"

#include "Library/Base/RowSet.h"
#include "Readers/Common/Attributes.h"
#include "Readers/Common/Cells.h"
#include "Readers/Common/GridPiece.h"
#include "Readers/Common/GridPoints.h"
#include "Readers/H5c/Partition.h"

#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkStructuredGrid.h>
#include <vtkUnstructuredGrid.h>

namespace simhdf::h5c
{
namespace
{

/// Visits the stored rows behind `rows`, which are counted without halos, block by block.
void forEachBlockOf(const Partition& array, Index haloLayers, Range rows,
  const std::function<void(Index rank, Range stored)>& visit)
{
  Index kept = 0;
  for (Index rank = 0; rank < array.blockCount(); ++rank)
  {
    const Range block{array.block(rank).begin + haloLayers, array.block(rank).end - haloLayers};
    if (const Range part = intersection({kept, kept + block.size()}, rows); !part.empty())
    {
      visit(rank, part.shifted(block.begin - kept));
    }
    kept += block.size();
  }
}

class PieceReader
{
public:
  PieceReader(const StepRequest& step, const PartitionOptions& options,
    const PartitionLayout& layout, vtkPointSet* output)
    : step_(step)
    , options_(options)
    , layout_(layout)
    , output_(output)
    , axes_(layout.points().size())
  {
  }

  void read(const Box& points, const Box& cells) const
  {
    addPoints(points);
    double done = 0;
    for (const GroupSummary* group : layout_.selected())
    {
      step_.request.progress(++done / static_cast<double>(layout_.selected().size() + 1));
      const Fit fit = layout_.fitOf(*group);
      if (fit == Fit::Points || fit == Fit::Cells)
      {
        addArray(*group, fit == Fit::Points ? points : cells,
          output_->GetAttributes(fit == Fit::Points ? vtkDataObject::POINT : vtkDataObject::CELL));
      }
    }
    chooseActiveArrays(output_);
    if (options_.partitionIds)
    {
      addGenerated(output_->GetCellData(), partitionIds(cells));
    }
  }

private:
  Index halosOf(const GroupSummary& group) const
  {
    return group.hasOneRowPerRank ? 0 : options_.layout.haloLayers;
  }

  Partition open(const GroupSummary& group) const
  {
    return openPartition(step_.file.root().group(group.path));
  }

  h5::RowReader rowsIn(const Box& box, const GroupSummary& group, const Partition& array) const
  {
    RowSet rows;
    forEachBlockOf(array, halosOf(group), box.empty() ? Range() : box[axes_ - 1],
      [&](Index, Range stored) { rows.append(stored); });
    Slab section;
    for (std::size_t axis = axes_ - 1; axis-- > 0;)
    {
      section.push_back(box[axis]);
    }
    return {array.data, rows.runs(), section};
  }

  void addPoints(const Box& box) const
  {
    if (const GroupSummary* group = layout_.coordinates())
    {
      const Partition array = open(*group);
      const int components = componentsOf(array.data.place(), array.data.shape(), axes_);
      output_->SetPoints(readPoints(step_, "", rowsIn(box, *group, array), components));
      addUnits(output_->GetFieldData(), group->name, noteOn(array, "units"));
      return;
    }
    const auto place = [&](Index j, Index k) -> PointRow
    {
      const std::array<double, 3>& origin = options_.origin;
      const std::array<double, 3>& spacing = options_.spacing;
      return {{origin[0], origin[1] + static_cast<double>(j) * spacing[1],
                origin[2] + static_cast<double>(k) * spacing[2]},
        {spacing[0], 0, 0}};
    };
    output_->SetPoints(step_.cache.get<vtkSmartPointer<vtkPoints>>("even points", toString(box),
      [&]
      {
        return pointsInRows(
          step_.file.root().placeOf(layout_.leader()->path), ValueType::Float64, box,
          [](Index i) { return static_cast<double>(i); }, place);
      }));
  }

  void addArray(const GroupSummary& group, const Box& box, vtkFieldData* target) const
  {
    const Partition array = open(group);
    const int components = componentsOf(array.data.place(), array.data.shape(), axes_);
    const auto read = [&] {
      return named(readField(rowsIn(box, group, array), components, options_.tensors), group.name);
    };
    // The selection decides the layout, so a group may be read in another way from the same file.
    target->AddArray(step_.fromFile<ArrayPointer>(text(group.path, axes_, toString(box)), read));
    addUnits(output_->GetFieldData(), group.name, noteOn(array, "units"));
  }

  /// A cell belongs to the writer rank that has its lowest corner.
  ArrayPointer partitionIds(const Box& cells) const
  {
    ArrayPointer ids = newArray(ValueType::Int32, cells.volume());
    ids->SetName("PartitionId");
    if (!cells.empty())
    {
      const Range rows = cells[axes_ - 1];
      auto* next = valuesOf<std::int32_t>(ids);
      forEachBlockOf(open(*layout_.leader()), halosOf(*layout_.leader()), rows,
        [&](Index rank, Range stored)
        { next = std::fill_n(next, stored.size() * (cells.volume() / rows.size()), rank); });
    }
    return ids;
  }

  const StepRequest& step_;
  const PartitionOptions& options_;
  const PartitionLayout& layout_;
  vtkPointSet* output_;
  std::size_t axes_;
};

void addValuesOfRanks(const StepRequest& step, const GroupSummary& group,
  const TensorOptions& tensors, vtkFieldData* fields)
{
  const Partition array = openPartition(step.file.root().group(group.path));
  const h5::RowReader rows(array.data, {{0, array.blockCount()}});
  const int components = componentsOf(array.data.place(), array.data.shape(), 1);
  fields->AddArray(named(readField(rows, components, tensors), group.name));
  addUnits(fields, group.name, noteOn(array, "units"));
}

} // namespace

void readPartitions(const StepRequest& step, const PartitionOptions& options, vtkPointSet* output)
{
  const auto& file = step.summary.layoutAs<PartitionFile>();
  const PartitionLayout layout(file, step.selection, options.layout);
  for (const GroupSummary* group : layout.selected())
  {
    if (layout.requireFit(*group) == Fit::Ranks)
    {
      addValuesOfRanks(step, *group, options.tensors, output->GetFieldData());
    }
  }
  if (layout.leader() == nullptr)
  {
    return;
  }
  layout.requireFit(*layout.leader());

  const PieceReader reader(step, options, layout, output);
  const Box whole = layout.box();
  auto* grid = vtkStructuredGrid::SafeDownCast(output);
  if (layout.isGrid() && grid != nullptr)
  {
    const GridPiece piece(whole, step);
    reader.read(piece.points(), piece.cells());
    piece.finish(step, grid);
  }
  else if (!layout.isGrid() && grid == nullptr)
  {
    const Range rows = step.piece.shareOf(layout.points().front());
    Box box = whole;
    box[layout.points().size() - 1] = rows;
    reader.read(box, box);
    const Index first = whole.empty() ? 0 : whole.volume() / layout.points().front() * rows.begin;
    addVertices(step, "", {first, first + box.volume()}, vtkUnstructuredGrid::SafeDownCast(output));
  }
  else if (!whole.empty())
  {
    throw Error(file.path, layout.leader()->path,
      text("has the shape ", toString(layout.leader()->shape), ", which makes ",
        layout.isGrid() ? "a grid" : "points", " where other steps do not; set Layout"));
  }
}

} // namespace simhdf::h5c
