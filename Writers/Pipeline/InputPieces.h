/**
 * The datasets at the leaves of the input, on all ranks, as every rank knows them.
 *
 *   std::vector<InputPiece> pieces = surveyInput(request, input, time);       // collective
 */
#pragma once

#include "Library/Vtkhdf/Contents.h"
#include "Writers/Pipeline/InputArrays.h"
#include "Writers/Pipeline/Ownership.h"

namespace simhdf::pipeline
{

struct Corner
{
  Box index;
  std::array<double, 3> position;
};

struct InputPiece
{
  /// Only the piece's own rank has these two.
  vtkDataSet* data = nullptr;
  /// The piece, and the composites around it.
  std::vector<vtkDataObject*> fieldHolders;

  int rank = 0;
  /// The leaf that it belongs to, by numbers and by names. Empty unless the input has blocks.
  std::vector<unsigned> position;
  std::vector<std::string> path;
  /// Nothing for a leaf without a dataset. All that is not a grid counts as an unstructured grid.
  std::optional<vtkhdf::DataType> type;
  Index points = 0;
  Index cells = 0;
  bool needsDoubles = false;
  std::vector<ArrayReport> arrays;
  /// Without their values.
  std::vector<Field> fields;

  // For a grid that has points.
  Box extent;
  /// The smallest boxes around the points and the cells that are no ghosts, if it has such flags.
  std::array<std::optional<Box>, 2> cores;
  /// Whether any point, and any cell, is hidden.
  std::array<bool, 2> isBlanked{};
  std::vector<Corner> corners;
  vtkhdf::Geometry geometry;
  std::array<std::vector<double>, 3> axes;

  bool isGrid() const { return type && type != vtkhdf::DataType::UnstructuredGrid; }
  /// `grid` is the whole, whose one-point axes decide what the cells are.
  Holding holding(Kind kind, const Box& grid) const;
  std::array<double, 3> pointAt(const Box& onePoint) const;

  auto members()
  {
    return std::tie(rank, position, path, type, points, cells, needsDoubles, arrays, fields, extent,
      cores, isBlanked, corners, geometry, axes);
  }
};

using Pieces = std::vector<const InputPiece*>;

/// In the order of the ranks. Throws for data that VTKHDF's five types cannot hold.
std::vector<InputPiece> surveyInput(const Request& request, vtkDataObject* input, double time);

/// The smallest box that holds all the pieces of a grid.
Box gridOf(const Pieces& pieces);

/// The position of points and of cells in the arrays above.
inline std::size_t sideOf(Kind kind)
{
  return kind == Kind::CellData ? 1 : 0;
}

std::uint8_t hiddenFlagOf(Kind kind);
ArrayReport ghostArrayOf(Kind kind);

} // namespace simhdf::pipeline
