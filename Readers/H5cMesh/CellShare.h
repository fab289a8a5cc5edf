/**
 * A range of a mesh's cells, read and checked, with nodes still numbered as in the file.
 *
 *   CellShare cells(mesh, piece.shareOf(mesh.cellCount()), true);
 *   const RowSet points = cells.nodes();
 *   UniformCells local = std::move(cells).renumbered(points, {});
 */
#pragma once

#include "Library/Base/RowSet.h"
#include "Readers/Common/Cells.h"
#include "Readers/H5cMesh/MeshFile.h"

namespace simhdf::h5c
{

class CoincidentNodes;

/// Cells on their way to another piece.
struct CellList
{
  std::vector<Index> ids;
  /// Cell after cell.
  std::vector<Index> nodes;

  void append(const CellList& more)
  {
    ids.insert(ids.end(), more.ids.begin(), more.ids.end());
    nodes.insert(nodes.end(), more.nodes.begin(), more.nodes.end());
  }

  auto members() { return std::tie(ids, nodes); }
};

class CellShare
{
public:
  /// Throws if a cell names a node that does not exist.
  CellShare(const Mesh& mesh, Range cells, bool findNodes);

  /// The nodes that these cells use, if they were asked for.
  const RowSet& nodes() const { return nodes_; }

  /// Puts each node's representative in its place. Collective.
  void merge(const CoincidentNodes& coincident);

  CellList touching(const RowSet& nodes) const;

  /// These cells and then the `ghosts`, with each node numbered by its position in `points`.
  UniformCells renumbered(const RowSet& points, const CellList& ghosts) &&;

private:
  /// Cells that were read together. Their bounds let most be skipped in a search.
  struct Block
  {
    Range cells;
    Range nodes;
  };

  template <class Stored, class Id>
  void read(bool findNodes);

  template <class Visit>
  void forEachBlock(const Visit& visit) const;

  const Mesh& mesh_;
  Range cells_;
  ValueType idType_;
  Buffer ids_;
  std::vector<Block> blocks_;
  RowSet nodes_;
};

/// Whether the file's `cells` equal a piece's `connectivity`. `rows` gives the file's row for each
/// point of the piece, and is null if the piece numbers its points as the file does.
bool hasSameCells(const Mesh& mesh, Range cells, vtkDataArray* connectivity, vtkDataArray* rows);

} // namespace simhdf::h5c
