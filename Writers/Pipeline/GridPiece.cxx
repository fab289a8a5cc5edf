#include "Writers/Pipeline/GridPiece.h"

#include "Library/Base/Error.h"
#include "Library/Base/Threads.h"

#include <vtkCellData.h>
#include <vtkCompositeDataSet.h>
#include <vtkImageData.h>
#include <vtkMatrix3x3.h>
#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStructuredGrid.h>

#include <algorithm>

namespace simhdf::pipeline
{
namespace
{

/// `pointAt(i, j, k)` gives the coordinates, with indices counted from the piece's first point.
template <class T, class PointAt>
ArrayPointer computedPoints(const Box& extent, const PointAt& pointAt)
{
  const Index nx = extent[0].size();
  const Index ny = extent[1].size();
  ArrayPointer array = newArray(valueTypeOf<T>(), extent.volume(), 3);
  T* xyz = valuesOf<T>(array);
  parallelForBlocks(
    {0, ny * extent[2].size()},
    [&](Range rows)
    {
      for (Index row = rows.begin; row < rows.end; ++row)
      {
        for (Index i = 0; i < nx; ++i)
        {
          const std::array<T, 3> point = pointAt(i, row % ny, row / ny);
          std::copy(point.begin(), point.end(), xyz + 3 * (row * nx + i));
        }
      }
    },
    divideRoundingUp(1 << 17, nx));
  return array;
}

ArrayPointer coordinatesOf(vtkImageData* image, const Box& extent)
{
  const double* origin = image->GetOrigin();
  const double* spacing = image->GetSpacing();
  const double* direction = image->GetDirectionMatrix()->GetData();
  return computedPoints<double>(extent,
    [&](Index i, Index j, Index k)
    {
      const double x = static_cast<double>(extent[0].begin + i) * spacing[0];
      const double y = static_cast<double>(extent[1].begin + j) * spacing[1];
      const double z = static_cast<double>(extent[2].begin + k) * spacing[2];
      const auto along = [&](std::size_t axis)
      {
        const double* row = direction + 3 * axis;
        return row[0] * x + row[1] * y + row[2] * z + origin[axis];
      };
      return std::array{along(0), along(1), along(2)};
    });
}

ArrayPointer coordinatesOf(vtkRectilinearGrid* grid, const Box& extent)
{
  std::array<ArrayPointer, 3> axes{
    grid->GetXCoordinates(), grid->GetYCoordinates(), grid->GetZCoordinates()};
  bool allFloat = true;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (axes[axis] == nullptr || axes[axis]->GetNumberOfValues() != extent[axis].size())
    {
      throw Error(text(
        "the input's coordinates along axis ", axis, " do not fit its extent ", toString(extent)));
    }
    axes[axis] = plainArray(axes[axis]);
    allFloat = allFloat && valueTypeOf(axes[axis]) == ValueType::Float32;
  }
  const auto combine = [&](auto zero)
  {
    using T = decltype(zero);
    for (ArrayPointer& axis : axes)
    {
      axis = converted(axis, valueTypeOf<T>());
    }
    const T* x = valuesOf<T>(axes[0]);
    const T* y = valuesOf<T>(axes[1]);
    const T* z = valuesOf<T>(axes[2]);
    return computedPoints<T>(extent,
      [=](Index i, Index j, Index k) {
        return std::array{x[i], y[j], z[k]};
      });
  };
  return allFloat ? combine(float{}) : combine(double{});
}

ArrayPointer coordinatesOf(vtkStructuredGrid* grid, const Box& extent)
{
  if (grid->GetPoints()->GetNumberOfPoints() != extent.volume())
  {
    throw Error(text("the input has ", grid->GetPoints()->GetNumberOfPoints(),
      " points, but its extent ", toString(extent), " has ", extent.volume()));
  }
  const ArrayPointer xyz = plainArray(grid->GetPoints()->GetData());
  return isFloat(valueTypeOf(xyz).value()) ? xyz : converted(xyz, ValueType::Float64);
}

template <class Grid>
bool addIfIs(vtkDataObject* leaf, std::vector<GridPiece>& pieces)
{
  Grid* grid = Grid::SafeDownCast(leaf);
  if (grid != nullptr && grid->GetNumberOfPoints() > 0)
  {
    const Box extent = Box::fromExtent(grid->GetExtent());
    pieces.push_back({grid, extent, coordinatesOf(grid, extent)});
  }
  return grid != nullptr;
}

/// The smallest box around all that is not flagged as a duplicate; nothing if there are no flags.
std::optional<Box> withoutGhosts(vtkDataSetAttributes* arrays, const Box& held)
{
  static_assert(int{vtkDataSetAttributes::DUPLICATEPOINT} == vtkDataSetAttributes::DUPLICATECELL);
  vtkDataArray* ghosts = arrays->GetArray(vtkDataSetAttributes::GhostArrayName());
  if (ghosts == nullptr || ghosts->GetNumberOfValues() != held.volume())
  {
    return std::nullopt;
  }
  const ArrayPointer flags = converted(plainArray(ghosts), ValueType::UInt8);
  const auto isOwn = [](std::uint8_t flag)
  { return (flag & vtkDataSetAttributes::DUPLICATEPOINT) == 0; };
  const auto* row = valuesOf<std::uint8_t>(flags);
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

} // namespace

Holding GridPiece::cells(const Box& grid) const
{
  const Box held = cellsOf(extent, grid);
  return {held, withoutGhosts(data->GetCellData(), held).value_or(held)};
}

Holding GridPiece::points(const Box& grid) const
{
  if (const auto core = withoutGhosts(data->GetPointData(), extent))
  {
    return {extent, *core};
  }
  const Holding ownCells = cells(grid);
  return {extent, ownCells.held.empty() ? extent : pointsOf(ownCells.core, grid)};
}

std::array<double, 3> GridPiece::pointAt(const Box& onePoint) const
{
  std::array<double, 3> point{};
  coordinates->GetTuple(offsetOf(onePoint.slab(), extent.slab()), point.data());
  return point;
}

std::vector<GridPiece> gridPiecesOf(vtkDataObject* input)
{
  std::vector<GridPiece> pieces;
  for (vtkDataObject* leaf : vtkCompositeDataSet::GetDataSets<vtkDataObject>(input))
  {
    if (!addIfIs<vtkStructuredGrid>(leaf, pieces) && !addIfIs<vtkRectilinearGrid>(leaf, pieces) &&
      !addIfIs<vtkImageData>(leaf, pieces) && leaf->GetNumberOfElements(vtkDataObject::POINT) > 0)
    {
      throw Error(text("the input holds a ", leaf->GetClassName(), ", but only a structured, ",
        "rectilinear or image grid can be written; Resample To Image makes one"));
    }
  }
  return pieces;
}

ArrayPointer plainArray(vtkDataArray* array)
{
  const std::optional<ValueType> type = valueTypeOf(array);
  if (type && array->HasStandardMemoryLayout())
  {
    return array;
  }
  auto copy = vtk::TakeSmartPointer(
    vtkDataArray::CreateDataArray(type ? array->GetDataType() : VTK_UNSIGNED_CHAR));
  copy->DeepCopy(array);
  return copy;
}

} // namespace simhdf::pipeline
