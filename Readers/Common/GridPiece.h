/**
 * One piece of an image, a rectilinear or a structured grid: what to read for it, given VOI and
 * Stride, what it owns, and the ghost flags that say so.
 *
 *   const GridPiece piece(grid, step);
 *   output->GetPointData()->AddArray(readStridedArray(reader, piece.pointsInFile().slab(), 1));
 *   placeGrid(step, piece, axes, output);      // see GridPlacement.h; or SetPoints, if it is
 * curved piece.finish(step, output);
 *
 * Neighbouring pieces share a plane of points, and the upper piece owns it.
 */
#pragma once

#include "Readers/Common/StepRequest.h"

class vtkDataSet;

namespace simhdf
{

class GridPiece
{
public:
  /// `grid` is the step's whole box of points, in the file's indices.
  GridPiece(const Box& grid, const StepRequest& step);

  /// For a `block` of a composite dataset, which may be divided in its own way.
  GridPiece(const Box& grid, const StepRequest& step, const Piece& piece, std::string block);

  /// What to read, with the ghost layers. Use `toString` of them in the versions of cached arrays.
  StridedBox pointsInFile() const { return window_.pointsInFile(points_); }
  StridedBox cellsInFile() const { return window_.cellsInFile(cells_); }

  /// The same in the output's indices, which are the file's unless there is a stride.
  const Box& points() const { return points_; }
  const Box& cells() const { return cells_; }

  const GridWindow& window() const { return window_; }
  const std::string& block() const { return block_; }

  /// Marks all points and cells outside these boxes of the file as copies, on every piece.
  void ownOnly(const Box& truePoints, const Box& trueCells);

  /// Sets the extent and adds the ghost flags. Call it after the stored arrays are added.
  void finish(const StepRequest& step, vtkDataSet* output) const;

private:
  GridWindow window_;
  std::string block_;
  Box points_;
  Box cells_;
  Box ownedPoints_;
  Box ownedCells_;
  /// If any piece has copies, all carry flags, so that their arrays are the same.
  bool flagPoints_;
  bool flagCells_;
};

} // namespace simhdf
