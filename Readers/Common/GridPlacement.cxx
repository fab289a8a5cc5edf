#include "Readers/Common/GridPlacement.h"

#include "Core/GridPoints.h"

#include <vtkImageData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStructuredGrid.h>

#include <cmath>

namespace simhdf
{
namespace
{

ImagePlacement placementOf(const GridAxes& axes)
{
  ImagePlacement placement;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    placement.origin[axis] = axes[axis].origin();
    placement.spacing[axis] = axes[axis].spacing();
  }
  return placement;
}

bool areEven(const GridAxes& axes)
{
  return axes[0].isEven() && axes[1].isEven() && axes[2].isEven();
}

ValueType commonType(const GridAxes& axes)
{
  const auto isSingle = [](const AxisCoordinates& axis)
  { return axis.type() == ValueType::Float32; };
  return std::all_of(axes.begin(), axes.end(), isSingle) ? ValueType::Float32 : ValueType::Float64;
}

bool lieOnAxes(vtkDataArray* points, const Box& box, const GridAxes& axes)
{
  const ArrayPointer doubles = converted(points, ValueType::Float64);
  const double* next = valuesOf<double>(doubles);
  for (Index k = box[2].begin; k < box[2].end; ++k)
  {
    for (Index j = box[1].begin; j < box[1].end; ++j)
    {
      for (Index i = box[0].begin; i < box[0].end; ++i, next += 3)
      {
        if (next[0] != axes[0].at(i) || next[1] != axes[1].at(j) || next[2] != axes[2].at(k))
        {
          return false;
        }
      }
    }
  }
  return true;
}

ArrayPointer coordinatesAlong(std::size_t axis, const StridedBox& box, const GridAxes& axes)
{
  const ArrayPointer array = newArray(ValueType::Float64, box.count(axis));
  auto* values = valuesOf<double>(array);
  for (Index n = 0; n < box.count(axis); ++n)
  {
    values[n] = axes[axis].at(box.at(axis, n));
  }
  return converted(array, commonType(axes));
}

} // namespace

AxisCoordinates::AxisCoordinates(double origin, double spacing, ValueType type)
  : origin_(origin)
  , spacing_(spacing)
  , type_(type)
  , isEven_(spacing != 0)
{
}

AxisCoordinates::AxisCoordinates(std::vector<double> values, ValueType stored, Index firstIndex)
  : values_(std::move(values))
  , firstIndex_(firstIndex)
  , type_(isFloat(stored) ? stored : ValueType::Float64)
{
  if (values_.empty())
  {
    return;
  }
  const double first = values_.front();
  const double last = values_.back();
  spacing_ = values_.size() > 1 ? (last - first) / static_cast<double>(values_.size() - 1) : 1;
  origin_ = first - static_cast<double>(firstIndex) * spacing_;

  // A few units in the last place of a float, or the drift of a long sum of doubles; but never a
  // part of the spacing that could be seen.
  const double rounding = type_ == ValueType::Float32 ? 0x1p-22 : 0x1p-42;
  const double tolerance =
    std::min(rounding * std::max(std::abs(first), std::abs(last)), std::abs(spacing_) / 100);
  isEven_ = spacing_ != 0;
  for (std::size_t i = 0; i < values_.size() && isEven_; ++i)
  {
    isEven_ = std::abs(values_[i] - (first + static_cast<double>(i) * spacing_)) <= tolerance;
  }
}

double AxisCoordinates::at(Index index) const
{
  return values_.empty() ? origin_ + static_cast<double>(index) * spacing_
                         : values_.at(index - firstIndex_);
}

bool AxisCoordinates::rises() const
{
  const auto doesNotRise = [](double a, double b) { return !(a < b); };
  return spacing_ > 0 &&
    std::adjacent_find(values_.begin(), values_.end(), doesNotRise) == values_.end();
}

std::string AxisCoordinates::version() const
{
  const Bytes listed = pack(values_);
  const Bytes even = pack(std::array{origin_, spacing_});
  return text(nameOf(type_), firstIndex_, std::string_view(even.data(), even.size()),
    std::string_view(listed.data(), listed.size()));
}

GridAxes axesAlongEdges(const Box& grid, const ReadPoints& read)
{
  GridAxes axes;
  for (std::size_t axis = 0; axis < 3 && !grid.empty(); ++axis)
  {
    Box edge = grid;
    for (const std::size_t other : {(axis + 1) % 3, (axis + 2) % 3})
    {
      edge[other].end = edge[other].begin + 1;
    }
    const ArrayPointer stored = read(edge);
    const ArrayPointer points = converted(stored, ValueType::Float64);
    const double* xyz = valuesOf<double>(points);
    std::vector<double> values(grid[axis].size());
    for (std::size_t i = 0; i < values.size(); ++i)
    {
      values[i] = xyz[3 * i + axis];
    }
    axes[axis] = {std::move(values), valueTypeOf(stored).value(), grid[axis].begin};
  }
  return axes;
}

std::optional<GridAxes> findStraightAxes(const Box& grid, const ReadPoints& read)
{
  GridAxes axes = axesAlongEdges(grid, read);
  constexpr Index pointsAtOnce = 1 << 18;
  const Index rows = std::max<Index>(1, pointsAtOnce / std::max<Index>(1, grid[0].size()));
  const Index planes = std::max<Index>(1, rows / std::max<Index>(1, grid[1].size()));
  for (const Slab& tile : latticeCells({grid[2], grid[1]}, {planes, rows}))
  {
    const Box box = intersection(grid, {{grid[0], tile[1], tile[0]}});
    if (!box.empty() && !lieOnAxes(read(box), box, axes))
    {
      return std::nullopt;
    }
  }
  return axes;
}

void SimplestGridType::add(const std::optional<GridAxes>& axes)
{
  if (axes && areEven(*axes) && dataType_ == VTK_IMAGE_DATA)
  {
    const ImagePlacement placement = placementOf(*axes);
    image_ = image_.value_or(placement);
    if (placement.origin == image_->origin && placement.spacing == image_->spacing)
    {
      return;
    }
  }
  // VTK finds points in a rectilinear grid only if its coordinates rise.
  const auto isPositive = [](double spacing) { return spacing > 0; };
  const bool allRise = axes &&
    std::all_of(axes->begin(), axes->end(), std::mem_fn(&AxisCoordinates::rises)) &&
    (!image_ || std::all_of(image_->spacing.begin(), image_->spacing.end(), isPositive));
  dataType_ =
    allRise && dataType_ != VTK_STRUCTURED_GRID ? VTK_RECTILINEAR_GRID : VTK_STRUCTURED_GRID;
}

void SimplestGridType::applyTo(Outline& outline) const
{
  outline.dataType = dataType_;
  outline.image = image_.value_or(ImagePlacement());
}

void placeGrid(
  const StepRequest& step, const GridPiece& piece, const GridAxes& axes, vtkDataSet* output)
{
  if (auto* image = vtkImageData::SafeDownCast(output))
  {
    if (!areEven(axes))
    {
      throw Error(step.file.path(), "", "no longer has evenly spaced points; reload the files");
    }
    placeImage(piece, placementOf(axes), image);
    return;
  }
  const StridedBox box = piece.pointsInFile();
  const std::string version =
    toString(box) + axes[0].version() + axes[1].version() + axes[2].version();
  if (auto* grid = vtkRectilinearGrid::SafeDownCast(output))
  {
    const auto along = [&](std::size_t axis)
    {
      return step.cache.get<ArrayPointer>(text("axis ", axis, piece.block()), version,
        [&] { return coordinatesAlong(axis, box, axes); });
    };
    grid->SetXCoordinates(along(0));
    grid->SetYCoordinates(along(1));
    grid->SetZCoordinates(along(2));
    return;
  }
  vtkStructuredGrid::SafeDownCast(output)->SetPoints(
    step.cache.get<vtkSmartPointer<vtkPoints>>("points on axes " + piece.block(), version,
      [&] {
        return pointsOnAxes({step.file.path(), piece.block()}, box, axes);
      }));
}

vtkSmartPointer<vtkPoints> pointsOnAxes(
  const h5::Place& source, const StridedBox& box, const GridAxes& axes)
{
  const auto at = [&](std::size_t axis, Index n) { return axes[axis].at(box.at(axis, n)); };
  return pointsInRows(
    source, commonType(axes), Box::ofSize(box.count(0), box.count(1), box.count(2)),
    [&](Index i) { return at(0, i); },
    [&](Index j, Index k) {
      return PointRow{{0, at(1, j), at(2, k)}, {1, 0, 0}};
    });
}

void placeImage(const GridPiece& piece, const ImagePlacement& inFile, vtkImageData* output)
{
  const ImagePlacement placement = piece.window().placementFor(inFile);
  output->SetOrigin(placement.origin.data());
  output->SetSpacing(placement.spacing.data());
  output->SetDirectionMatrix(placement.direction.data());
}

} // namespace simhdf
