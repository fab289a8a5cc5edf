/**
 * One step of the pipeline's data, in the terms of the region library.
 *
 *   const GridStep step(request, input, time);                    // collective
 *   if (!step.grid().empty()) { step.writeTo(file); }             // collective
 *
 * All ranks end up with the same list of arrays, and each with the boxes that it owns. Values stay
 * in the input's memory, which must outlive this.
 */
#pragma once

#include "Writers/Pipeline/Fields.h"
#include "Writers/Pipeline/GridPiece.h"

namespace simhdf::pipeline
{

class GridStep
{
public:
  GridStep(const Request& request, vtkDataObject* input, double time);

  /// The smallest box that holds all the pieces. Empty if no rank has a point.
  const Box& grid() const { return grid_; }

  void writeTo(StructuredGridFile& file) const;

private:
  /// The points or the cells of this rank's pieces.
  struct Side
  {
    GridArray::Kind kind;
    std::vector<Box> held = {};
    std::vector<std::vector<Box>> owned = {};
  };

  void requireOneGrid(const std::vector<Holding>& points) const;
  Side divide(GridArray::Kind kind, const std::vector<Holding>& mine) const;
  void addBlocks(GridArray& array, const Side& side, std::size_t piece, const ArrayPointer& values);
  void addMesh(const Side& points);
  void addArrays(const Side& side);
  void addBlanking(const Side& side);

  const Request& request_;
  std::vector<GridPiece> pieces_;
  Box grid_;
  std::vector<GridArray> arrays_;
  /// What the arrays above point into.
  std::vector<ArrayPointer> kept_;
  std::vector<Field> fields_;
};

} // namespace simhdf::pipeline
