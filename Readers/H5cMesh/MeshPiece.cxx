#include "Readers/H5cMesh/MeshPiece.h"

#include "Library/Hdf5/SlabReader.h"
#include "Readers/Common/Attributes.h"
#include "Readers/H5cMesh/CoincidentNodes.h"
#include "Readers/H5cMesh/Neighbours.h"
#include "Readers/H5cMesh/NodeCollector.h"

#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkUnstructuredGrid.h>

#include <cstring>

namespace simhdf::h5c
{
namespace
{

std::string signatureOf(const Mesh& mesh)
{
  return text(mesh.nodeCount(), ' ', mesh.cellCount(), ' ', mesh.cellType, ' ', mesh.nodesPerCell);
}

RowSet nodesOf(const CellList& cells, const Mesh& mesh)
{
  const auto count = static_cast<Index>(cells.nodes.size());
  NodeCollector collector(mesh.nodeCount(), count);
  if (count > 0)
  {
    const auto [least, greatest] = std::minmax_element(cells.nodes.begin(), cells.nodes.end());
    collector.add(cells.nodes.data(), count, {*least, *greatest + 1});
  }
  return collector.finish();
}

/// Adds layer after layer of the cells around `points`, and their nodes to `points`.
CellList ghostCells(const Neighbours& neighbours, int layers, const Mesh& mesh, RowSet& points)
{
  CellList ghosts;
  RowSet frontier = points;
  for (int layer = 0; layer < layers; ++layer)
  {
    const RowSet known = RowSet::of(ghosts.ids);
    const CellList touching = neighbours.cellsTouching(frontier);
    auto nodes = touching.nodes.begin();
    for (const Index cell : touching.ids)
    {
      if (!known.overlaps({cell, cell + 1}))
      {
        ghosts.ids.push_back(cell);
        ghosts.nodes.insert(ghosts.nodes.end(), nodes, nodes + mesh.nodesPerCell);
      }
      nodes += mesh.nodesPerCell;
    }
    frontier = difference(nodesOf(touching, mesh), points);
    points = unite(points, frontier);
  }
  return ghosts;
}

ArrayPointer pointFlagsFor(const RowSet& points, const RowSet& owned)
{
  ArrayPointer flags = newGhostArray(points.size(), vtkDataSetAttributes::DUPLICATEPOINT);
  std::byte* values = bytesOf(flags);
  const RowPositions positions(points);
  for (const Range run : owned.runs())
  {
    std::memset(values + positions.find(run.begin), 0, run.size());
  }
  return flags;
}

/// Gives `piece` its points, ghosts and ids, and returns the ghost cells.
CellList surround(MeshPiece& piece, const CellShare& own, const Mesh& mesh, const StepRequest& step,
  const CoincidentNodes* coincident)
{
  const std::unique_ptr<Neighbours> neighbours = Neighbours::of(own, mesh, step, coincident);
  const RowSet unused = coincident != nullptr
    ? difference(neighbours->unused(), coincident->replacedAtHome())
    : neighbours->unused();
  RowSet points = own.nodes();
  CellList ghosts = ghostCells(*neighbours, step.piece.ghostLayers, mesh, points);
  piece.points = unite(points, unused);
  piece.pointFlags = pointFlagsFor(
    piece.points, unite(difference(own.nodes(), neighbours->ownedElsewhere()), unused));

  const Index ownCount = piece.cellRuns.front().size();
  for (const Index cell : ghosts.ids)
  {
    if (piece.cellRuns.size() == 1 || piece.cellRuns.back().end != cell)
    {
      piece.cellRuns.push_back({cell, cell});
    }
    ++piece.cellRuns.back().end;
  }
  if (step.piece.ghostLayers > 0)
  {
    piece.cellFlags = newGhostArray(
      ownCount + static_cast<Index>(ghosts.ids.size()), vtkDataSetAttributes::DUPLICATECELL);
    std::memset(bytesOf(piece.cellFlags), 0, ownCount);
  }
  piece.pointIds = newIdArray(globalPointIdsName, piece.points.runs());
  piece.cellIds = newIdArray(globalCellIdsName, piece.cellRuns);
  return ghosts;
}

MeshPiece buildPiece(const StepRequest& step, const Mesh& mesh, bool mergePoints)
{
  // Refuses a mesh whose nodes cannot fit, before work that grows with their number.
  h5::newBufferFor(mesh.nodes.values.place(), step.piece.shareOf(mesh.nodeCount()).size(),
    3 * sizeOf(mesh.nodes.values.type()));

  MeshPiece piece;
  piece.signature = signatureOf(mesh);
  piece.cellRuns = {step.piece.shareOf(mesh.cellCount())};
  const bool isWhole = step.piece.count == 1;
  CellShare own(mesh, piece.cellRuns.front(), mergePoints || !isWhole);
  std::optional<CoincidentNodes> coincident;
  if (mergePoints)
  {
    own.merge(coincident.emplace(mesh, step.ranks));
  }
  CellList ghosts;
  if (isWhole)
  {
    piece.points = difference(
      RowSet({0, mesh.nodeCount()}), coincident ? coincident->replacedAtHome() : RowSet());
  }
  else
  {
    ghosts = surround(piece, own, mesh, step, coincident ? &*coincident : nullptr);
  }
  piece.cells = std::move(own).renumbered(piece.points, ghosts);
  return piece;
}

bool areSame(const MeshPiece& a, const MeshPiece& b)
{
  return a.signature == b.signature && a.points == b.points && a.cellRuns == b.cellRuns &&
    sameValues(a.cells.connectivity(), b.cells.connectivity()) &&
    (!a.pointFlags || sameValues(a.pointFlags, b.pointFlags));
}

} // namespace

void MeshPiece::finish(vtkUnstructuredGrid* grid) const
{
  cells.putInto(grid);
  if (pointIds)
  {
    addGlobalIds(grid->GetPointData(), pointIds);
    addGlobalIds(grid->GetCellData(), cellIds);
    addGenerated(grid->GetPointData(), pointFlags);
  }
  if (cellFlags)
  {
    addGenerated(grid->GetCellData(), cellFlags);
  }
}

const MeshPiece& meshPieceFor(const StepRequest& step, const Mesh& mesh, bool mergePoints)
{
  auto& kept = step.cache.entry<MeshPiece>("cells " + mesh.name);
  MeshPiece& piece = kept.value;
  const bool isSameFile = std::exchange(kept.version, step.fileVersion) == step.fileVersion;

  // The kept piece is still right if every piece finds its own cells unchanged in the new file.
  // That check needs a rank for each piece. It is not enough for merged cells, which follow the
  // nodes.
  const bool canVerify = !mergePoints && step.ranks.size() == step.piece.count;
  if (step.ranks.all(isSameFile ||
        (canVerify && piece.signature == signatureOf(mesh) &&
          hasSameCells(mesh, piece.cellRuns.front(), piece.cells.connectivity(), piece.pointIds))))
  {
    return piece;
  }
  if (canVerify)
  {
    piece = {};
  }
  if (MeshPiece built = buildPiece(step, mesh, mergePoints); !areSame(piece, built))
  {
    piece = std::move(built);
  }
  return piece;
}

} // namespace simhdf::h5c
