/**
 * One structured, rectilinear or image grid of the input, as plain memory.
 *
 *   std::vector<GridPiece> pieces = gridPiecesOf(input);      // the leaves that have points
 */
#pragma once

#include "Core/Arrays.h"
#include "Writers/Pipeline/Ownership.h"

class vtkDataObject;
class vtkDataSet;

namespace simhdf::pipeline
{

struct GridPiece
{
  vtkDataSet* data;
  Box extent;
  /// Float or double. For a grid that only implies its points, they are computed.
  ArrayPointer coordinates;

  /// `grid` is the whole, whose one-point axes decide what the cells are.
  Holding cells(const Box& grid) const;
  Holding points(const Box& grid) const;

  std::array<double, 3> pointAt(const Box& onePoint) const;
};

/// Throws for any other kind of data.
std::vector<GridPiece> gridPiecesOf(vtkDataObject* input);

/// `array` itself if its numbers lie tuple after tuple, or else a copy in which they do.
ArrayPointer plainArray(vtkDataArray* array);

} // namespace simhdf::pipeline
