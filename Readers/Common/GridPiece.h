/**
 * One piece of a structured grid: its boxes, what it owns, and the ghost flags that say so.
 *
 *   const GridPiece piece(grid, step);
 *   output->GetPointData()->AddArray(readBox(piece.points()));
 *   piece.finish(step, output);
 *
 * Neighbouring pieces share a plane of points, and the upper piece owns it.
 */
#pragma once

#include "Readers/Common/StepRequest.h"

class vtkStructuredGrid;

namespace simhdf
{

class GridPiece
{
public:
  /// `grid` is the step's whole box of points.
  GridPiece(const Box& grid, const StepRequest& step);

  /// With the ghost layers.
  const Box& points() const { return points_; }
  const Box& cells() const { return cells_; }

  /// Marks all points and cells outside these boxes as copies, on every piece.
  void ownOnly(const Box& truePoints, const Box& trueCells);

  /// Sets the extent and adds the ghost flags. Call it after the stored arrays are added.
  void finish(const StepRequest& step, vtkStructuredGrid* output) const;

private:
  Box grid_;
  Box points_;
  Box cells_;
  Box ownedPoints_;
  Box ownedCells_;
  /// If any piece has copies, all carry flags, so that their arrays are the same.
  bool flagPoints_;
  bool flagCells_;
};

} // namespace simhdf
