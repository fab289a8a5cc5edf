#include "Library/Vtkhdf/Grid.h"

#include "Library/Base/Limits.h"

#include <algorithm>

namespace simhdf::vtkhdf
{
namespace
{

constexpr int onePointAxis = -1;

/// For each of a dataset's spatial axes, slowest first, the grid's axis that it runs along.
std::vector<int> gridAxes(const Grid& grid, const Form& form)
{
  std::vector<int> axes;
  int next = 2;
  for (int declared = 2; declared >= 0; --declared)
  {
    if (grid.dimensions.at(declared) > 1)
    {
      while (grid.extent.axes.at(next).size() <= 1)
      {
        --next;
      }
      axes.push_back(next--);
    }
    else if (form.hasOnePointAxes)
    {
      axes.push_back(onePointAxis);
    }
  }
  return axes;
}

} // namespace

Form Form::standard(Location location, int components, bool hasSnapshotAxis)
{
  return {location, hasSnapshotAxis, location == Location::Mesh, components > 1, components};
}

Grid Grid::of(const Box& extent)
{
  Grid grid{extent, {extent[0].size(), extent[1].size(), extent[2].size()}};
  std::stable_partition(
    grid.dimensions.begin(), grid.dimensions.end(), [](Index points) { return points > 1; });
  return grid;
}

bool Grid::hasOnePointAxesLast() const
{
  return std::is_partitioned(
    extent.axes.begin(), extent.axes.end(), [](Range axis) { return axis.size() > 1; });
}

Box Grid::whole(Location location) const
{
  return location == Location::Cell ? cellsOf(extent, extent) : extent;
}

Slab Grid::slabOf(const Form& form, const Box& box, Index snapshot) const
{
  Slab slab;
  if (form.hasSnapshotAxis)
  {
    slab.push_back({snapshot, snapshot + 1});
  }
  const Box fromZero = box.relativeTo(extent);
  for (const int axis : gridAxes(*this, form))
  {
    const Range range = axis == onePointAxis ? Range{0, 1} : fromZero[axis];
    slab.push_back(box.empty() ? Range() : range);
  }
  if (form.hasComponentAxis)
  {
    slab.push_back({0, form.components});
  }
  return slab;
}

Shape Grid::shapeOf(const Form& form, Index snapshots) const
{
  Shape shape = simhdf::shapeOf(slabOf(form, whole(form.location), 0));
  if (form.hasSnapshotAxis)
  {
    shape.front() = snapshots;
  }
  return shape;
}

Box Grid::boxOf(const Form& form, const Shape& shape) const
{
  Box box = extent;
  std::size_t inShape = form.hasSnapshotAxis ? 1 : 0;
  for (const int axis : gridAxes(*this, form))
  {
    if (axis != onePointAxis)
    {
      box[axis].end = box[axis].begin + shape.at(inShape);
    }
    ++inShape;
  }
  return box;
}

std::optional<Form> Grid::formOf(Location location, const Shape& shape, bool isTemporal) const
{
  if (shape.empty())
  {
    return std::nullopt;
  }
  const bool isMesh = location == Location::Mesh;
  for (const bool hasOnePointAxes : {isMesh, !isMesh})
  {
    for (const bool hasSnapshotAxis : {isTemporal, !isTemporal})
    {
      for (const bool hasComponentAxis : {false, true})
      {
        const Index components = hasComponentAxis ? shape.back() : 1;
        if (components < 1 || components > limits::components || (isMesh && components != 3))
        {
          continue;
        }
        const Form form{location, hasSnapshotAxis, hasOnePointAxes, hasComponentAxis,
          static_cast<int>(components)};
        if (shapeOf(form, shape.front()) == shape)
        {
          return form;
        }
      }
    }
  }
  return std::nullopt;
}

} // namespace simhdf::vtkhdf
