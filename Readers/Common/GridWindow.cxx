#include "Readers/Common/GridWindow.h"

#include "Library/Base/Error.h"

namespace simhdf
{
namespace
{

bool isWholeAxis(const GridSampling& sampling, std::size_t axis)
{
  return sampling.voi[2 * axis] == 0 && sampling.voi[2 * axis + 1] == -1;
}

} // namespace

void GridSampling::check() const
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (Box::fromExtent(voi.data())[axis].empty() && !isWholeAxis(*this, axis))
    {
      throw Error(text("VOI runs from ", voi[2 * axis], " down to ", voi[2 * axis + 1], " along ",
        "xyz"[axis], "; give the lower index first, or 0 and -1 for the whole axis"));
    }
    if (stride[axis] < 1)
    {
      throw Error(text("Stride is ", stride[axis], " along ", "xyz"[axis], "; the least is 1"));
    }
  }
}

GridWindow::GridWindow(const Box& grid, const GridSampling& sampling)
{
  const Box voi = Box::fromExtent(sampling.voi.data());
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const Range kept =
      isWholeAxis(sampling, axis) ? grid[axis] : intersection(grid[axis], voi[axis]);
    const Index stride = sampling.stride[axis];
    allPoints_.bounds[axis] = kept;
    allPoints_.stride[axis] = stride;
    const Index first = kept.begin / stride - (kept.begin % stride < 0 ? 1 : 0);
    points_[axis] = {first, first + allPoints_.count(axis)};
  }
  if (points_.empty())
  {
    points_ = {};
    allPoints_ = {};
    return;
  }
  allCells_ = allPoints_;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    // The grid's last plane is the lowest corner of no cell, so by itself it shows those below it.
    const Index first = std::min(allPoints_.at(axis, 0), cellsOf(grid, grid)[axis].end - 1);
    const Index count = cellsOf(points_, points_)[axis].size();
    allCells_.bounds[axis] = {first, first + (count - 1) * allCells_.stride[axis] + 1};
  }
}

StridedBox GridWindow::pointsInFile(const Box& points) const
{
  return inFile(allPoints_, points);
}

StridedBox GridWindow::cellsInFile(const Box& cells) const
{
  return inFile(allCells_, cells);
}

Box GridWindow::pointsFrom(const Box& inFile) const
{
  return inOutput(allPoints_, inFile);
}

Box GridWindow::cellsFrom(const Box& inFile) const
{
  return inOutput(allCells_, inFile);
}

ImagePlacement GridWindow::placementFor(ImagePlacement inFile) const
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const auto fileIndexOfZero = static_cast<double>(allPoints_.at(axis, -points_[axis].begin));
    for (std::size_t row = 0; row < 3; ++row)
    {
      inFile.origin[row] +=
        inFile.direction[3 * row + axis] * inFile.spacing[axis] * fileIndexOfZero;
    }
    inFile.spacing[axis] *= static_cast<double>(allPoints_.stride[axis]);
  }
  return inFile;
}

StridedBox GridWindow::inFile(const StridedBox& all, const Box& part) const
{
  if (part.empty())
  {
    return {};
  }
  const Slab bounds = all.slab().at(part.relativeTo(points_).slab()).bounds;
  return {{{bounds[2], bounds[1], bounds[0]}}, all.stride};
}

Box GridWindow::inOutput(const StridedBox& all, const Box& part) const
{
  const Slab positions = all.slab().positionsWithin(part.slab());
  Box box;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    box[axis] = positions[2 - axis].shifted(points_[axis].begin);
  }
  return box;
}

} // namespace simhdf
