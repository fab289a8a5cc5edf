/**
 * One piece of a mesh, without its coordinates and fields: which rows of the file it holds, its
 * cells, and who owns what.
 *
 *   const MeshPiece& piece = meshPieceFor(step, mesh, mergePoints);
 *   h5::RowReader(field.values, piece.points.runs()).readArray(field.components);
 *
 * A piece has an even share of the cells, followed by its ghost cells, and the nodes that they use
 * in the order of the file.
 */
#pragma once

#include "Library/Base/RowSet.h"
#include "Readers/Common/Cells.h"
#include "Readers/H5cMesh/MeshFile.h"

namespace simhdf::h5c
{

struct MeshPiece
{
  RowSet points;
  std::vector<Range> cellRuns;
  UniformCells cells;
  /// Null if there is one piece; the cell flags also if there are no ghost layers.
  ArrayPointer pointFlags;
  ArrayPointer cellFlags;
  ArrayPointer pointIds;
  ArrayPointer cellIds;
  /// The mesh's counts and cell type.
  std::string signature;

  /// Call it after the stored arrays are added.
  void finish(vtkUnstructuredGrid* grid) const;
};

/// The last request's piece if the mesh's cells are the same, or else a new one. Collective.
const MeshPiece& meshPieceFor(const StepRequest& step, const Mesh& mesh, bool mergePoints);

} // namespace simhdf::h5c
