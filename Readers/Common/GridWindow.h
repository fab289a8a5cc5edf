/**
 * The part of a grid that the properties VOI and Stride choose, and its indices in the output.
 *
 *   const GridWindow window(gridInFile, sampling);
 *   StridedBox stored = window.pointsInFile(window.points());
 *
 * With a stride of 1, the output has the file's indices. Otherwise they are divided by the stride,
 * as in ParaView's Extract Subset. Formats use this through GridPiece.
 */
#pragma once

#include "Library/Base/StridedSlab.h"

namespace simhdf
{

struct GridSampling
{
  /// Inclusive bounds on the file's point indices. The pair 0, -1 stands for a whole axis.
  std::array<int, 6> voi{0, -1, 0, -1, 0, -1};
  std::array<int, 3> stride{1, 1, 1};

  /// Throws for bounds in the wrong order, and for a stride below 1.
  void check() const;
};

/// Where the points of an image lie: index 0 is at `origin`.
struct ImagePlacement
{
  std::array<double, 3> origin{0, 0, 0};
  std::array<double, 3> spacing{1, 1, 1};
  /// By rows.
  std::array<double, 9> direction{1, 0, 0, 0, 1, 0, 0, 0, 1};
};

class GridWindow
{
public:
  /// `grid` is the file's whole box of points.
  GridWindow(const Box& grid, const GridSampling& sampling);

  /// All the points of the output. Empty if the VOI misses the grid.
  const Box& points() const { return points_; }

  /// The file's points and cells behind those of the output. A cell stands for the file's cell at
  /// its lowest corner.
  StridedBox pointsInFile(const Box& points) const;
  StridedBox cellsInFile(const Box& cells) const;

  /// The points or cells of the output that stand for some of these of the file.
  Box pointsFrom(const Box& inFile) const;
  Box cellsFrom(const Box& inFile) const;

  /// Takes a placement for the file's indices, and gives that for the output's.
  ImagePlacement placementFor(ImagePlacement inFile) const;

private:
  StridedBox inFile(const StridedBox& all, const Box& part) const;
  Box inOutput(const StridedBox& all, const Box& part) const;

  Box points_;
  StridedBox allPoints_;
  StridedBox allCells_;
};

} // namespace simhdf
