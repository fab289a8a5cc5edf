#include "Readers/H5cPartition/BlockPoints.h"

#include "Core/GridPoints.h"
#include "Library/Base/Limits.h"
#include "Readers/Common/Attributes.h"
#include "Readers/H5cPartition/Columns.h"

#include <vtkStructuredGrid.h>

namespace simhdf::h5c
{
namespace
{

int componentsOfCoordinates(const BlockShape& shape)
{
  const Shape& stored = shape.coordinates.arrays.front()->shape;
  return stored.size() > 1 ? static_cast<int>(stored.back()) : 1;
}

} // namespace

BlockPoints::BlockPoints(const BlockShape& shape, const PartitionOptions& options, Open open)
  : shape_(shape)
  , options_(options)
  , open_(std::move(open))
{
}

std::optional<GridAxes> BlockPoints::findStraightAxes() const
{
  if (storesEachPoint())
  {
    return simhdf::findStraightAxes(
      shape_.box(), [this](const Box& box) { return readEachPoint({box}); });
  }
  return readAxes();
}

void BlockPoints::placeGrid(const StepRequest& step, const GridPiece& piece,
  const std::string& version, vtkDataSet* output) const
{
  auto* structured = vtkStructuredGrid::SafeDownCast(output);
  if (structured != nullptr && !shape_.hasAxes)
  {
    structured->SetPoints(points(step, piece.pointsInFile(), piece.block(), version));
    return;
  }
  const auto read = [this]
  {
    return storesEachPoint()
      ? axesAlongEdges(shape_.box(), [this](const Box& box) { return readEachPoint({box}); })
      : readAxes();
  };
  simhdf::placeGrid(
    step, piece, step.cache.get<GridAxes>("axes " + piece.block(), version, read), output);
}

vtkSmartPointer<vtkPoints> BlockPoints::points(const StepRequest& step, const StridedBox& box,
  const std::string& key, const std::string& version) const
{
  const ArrayList& arrays = shape_.coordinates.arrays;
  const std::string wholeVersion = version + toString(box);
  if (hasOneArrayOfTuples())
  {
    return readPoints(
      step, key, wholeVersion, [&] { return rowsOf(*arrays.front(), box); },
      componentsOfCoordinates(shape_));
  }
  auto& kept = step.cache.entry<vtkSmartPointer<vtkPoints>>("points " + key);
  if (kept.version != wholeVersion)
  {
    const vtkSmartPointer<vtkPoints> fresh = storesEachPoint()
      ? pointsOf(readEachPoint(box))
      : pointsOnAxes({step.file.path(), shape_.leader->path}, box, readAxes());
    const bool isSame = kept.value && sameValues(kept.value->GetData(), fresh->GetData());
    kept = {wholeVersion, isSame ? kept.value : fresh};
  }
  return kept.value;
}

h5::RowReader BlockPoints::rowsOf(const StoredArray& array, const StridedBox& box) const
{
  return StoredRows(open_(), array, shape_.trimming).within(box, shape_.points.size());
}

ArrayPointer BlockPoints::readEachPoint(const StridedBox& box) const
{
  const ArrayList& arrays = shape_.coordinates.arrays;
  if (hasOneArrayOfTuples())
  {
    return readCoordinates(rowsOf(*arrays.front(), box), componentsOfCoordinates(shape_));
  }
  if (shape_.hasComponentsFirst)
  {
    return readColumns(
      StoredRows(open_(), *arrays.front(), {}).componentsWithin(box, shape_.points.size()), 3);
  }
  std::vector<h5::RowReader> columns;
  for (const StoredArray* array : arrays)
  {
    const h5::RowReader& rows = columns.emplace_back(rowsOf(*array, box));
    if (rows.valueCount() != box.volume())
    {
      rows.place().fail("is divided among the writer ranks in another way than " +
        arrays.front()->name + "; check HaloLayers and SharedPlanes");
    }
  }
  return readColumns(columns, 3);
}

GridAxes BlockPoints::readAxes() const
{
  const ArrayList& lines = shape_.coordinates.arrays;
  GridAxes axes;
  for (std::size_t axis = 0; axis < 3 && lines.empty(); ++axis)
  {
    axes[axis] = AxisCoordinates(options_.origin[axis], options_.spacing[axis]);
  }
  for (std::size_t axis = 0; axis < lines.size(); ++axis)
  {
    const StoredArray& line = *lines[axis];
    if (line.shape.empty())
    {
      const h5::Dataset scalar = open_().dataset(line.path);
      axes[axis] = {std::vector{scalar.number()}, scalar.type()};
      continue;
    }
    const Trimming trimming = &line == shape_.leader ? shape_.trimming : Trimming();
    const StoredRows rows(open_(), line, trimming);
    if (volume(line.shape) > limits::valuesInDescription)
    {
      rows.dataset().fail(text("is an axis past the limit of ", limits::valuesInDescription));
    }
    const h5::RowReader all = rows.within({Box::ofSize(trimming.shapeOf(line).front(), 1, 1)}, 1);
    const ArrayPointer values = converted(readArray(all, 1), ValueType::Float64);
    const double* first = valuesOf<double>(values);
    axes[axis] = {std::vector(first, first + all.valueCount()), all.type()};
  }
  if (lines.size() == 2)
  {
    axes[2] = AxisCoordinates(0, 1, axes[0].type());
  }
  return axes;
}

} // namespace simhdf::h5c
