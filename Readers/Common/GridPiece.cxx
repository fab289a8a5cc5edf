#include "Readers/Common/GridPiece.h"

#include "Readers/Common/Attributes.h"

#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStructuredGrid.h>

#include <cstring>

namespace simhdf
{
namespace
{

/// The cells that the pipeline's region of points needs. A single plane gets one layer of them.
Box cellsCovering(const Box& region, const Box& grid)
{
  const Box wanted = intersection(region, grid);
  const Box all = cellsOf(grid, grid);
  Box cells;
  for (std::size_t axis = 0; axis < 3 && !wanted.empty(); ++axis)
  {
    const Index begin = std::min(wanted[axis].begin, all[axis].end - 1);
    cells[axis] = {begin, std::max(begin + 1, wanted[axis].end - 1)};
  }
  return cells;
}

/// Halves the cells again and again. Slow axes are cut by preference, since that leaves long runs
/// in the file: a cut across x would make two ranks read the same disk blocks.
Box cellsOfPiece(Box cells, Index piece, Index pieces)
{
  constexpr std::array<Index, 3> preference{1, 8, 64};
  while (pieces > 1 && cells.volume() > 1)
  {
    const auto merit = [&](std::size_t axis)
    { return (cells[axis].size() - 1) * preference[axis]; };
    std::size_t axis = merit(2) >= merit(1) ? 2 : 1;
    axis = merit(axis) >= merit(0) ? axis : 0;

    const Index lowerPieces = pieces / 2;
    const Index size = cells[axis].size();
    const Index cut = cells[axis].begin +
      std::clamp<Index>((size * lowerPieces + pieces / 2) / pieces, 1, size - 1);
    if (piece < lowerPieces)
    {
      cells[axis].end = cut;
      pieces = lowerPieces;
    }
    else
    {
      cells[axis].begin = cut;
      piece -= lowerPieces;
      pieces -= lowerPieces;
    }
  }
  return piece == 0 ? cells : Box();
}

ArrayPointer flagsOutside(const Box& owned, const Box& box, std::uint8_t flag)
{
  ArrayPointer flags = newGhostArray(box.volume(), flag);
  std::byte* values = bytesOf(flags);
  forEachRun(owned.slab(), box.slab(), box.slab(),
    [values](Index offset, Index, Index length) { std::memset(values + offset, 0, length); });
  return flags;
}

template <class Grid>
void setExtentIfIs(vtkDataSet* output, const Box& points)
{
  if (auto* grid = Grid::SafeDownCast(output))
  {
    grid->SetExtent(points.extent().data());
  }
}

} // namespace

GridPiece::GridPiece(const Box& grid, const StepRequest& step)
  : GridPiece(grid, step, step.piece, "")
{
}

GridPiece::GridPiece(
  const Box& grid, const StepRequest& step, const Piece& piece, std::string block)
  : window_(grid, step.sampling)
  , block_(std::move(block))
  , flagPoints_(step.piece.count > 1)
  , flagCells_(step.piece.ghostLayers > 0)
{
  const Box& whole = window_.points();
  const Box allCells = cellsCovering(step.region.value_or(whole), whole);
  ownedCells_ = cellsOfPiece(allCells, piece.index, piece.count);
  cells_ = intersection(ownedCells_.grown(piece.ghostLayers), allCells);
  points_ = pointsOf(cells_, whole);
  ownedPoints_ = pointsOf(ownedCells_, whole);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (ownedCells_[axis].end < allCells[axis].end)
    {
      ownedPoints_[axis].end = ownedCells_[axis].end;
    }
  }
}

void GridPiece::ownOnly(const Box& truePoints, const Box& trueCells)
{
  const Box& whole = window_.points();
  const Box points = window_.pointsFrom(truePoints);
  const Box cells = window_.cellsFrom(trueCells);
  ownedPoints_ = intersection(ownedPoints_, points);
  ownedCells_ = intersection(ownedCells_, cells);
  flagPoints_ = flagPoints_ || !points.contains(whole);
  flagCells_ = flagCells_ || !cells.contains(cellsOf(whole, whole));
}

void GridPiece::finish(const StepRequest& step, vtkDataSet* output) const
{
  setExtentIfIs<vtkImageData>(output, points_);
  setExtentIfIs<vtkRectilinearGrid>(output, points_);
  setExtentIfIs<vtkStructuredGrid>(output, points_);
  const auto flags = [&](const char* key, const Box& owned, const Box& box, std::uint8_t flag)
  {
    return step.cache.get<ArrayPointer>(key + block_, toString(owned) + toString(box),
      [&] { return flagsOutside(owned, box, flag); });
  };
  if (flagPoints_)
  {
    addGenerated(output->GetPointData(),
      flags("point flags", ownedPoints_, points_, vtkDataSetAttributes::DUPLICATEPOINT));
  }
  if (flagCells_)
  {
    addGenerated(output->GetCellData(),
      flags("cell flags", ownedCells_, cells_, vtkDataSetAttributes::DUPLICATECELL));
  }
}

} // namespace simhdf
