#include "Readers/H5cMesh/CellShare.h"

#include "Library/Base/Threads.h"
#include "Library/Hdf5/RowReader.h"
#include "Library/System/Memory.h"
#include "Library/System/Processor.h"
#include "Readers/H5cMesh/CoincidentNodes.h"
#include "Readers/H5cMesh/NodeCollector.h"

namespace simhdf::h5c
{
namespace
{

/// Calls `function` with zeros of the file's integer type and of the type of ids in memory.
template <class Function>
void withIdTypes(const Mesh& mesh, ValueType idType, const Function& function)
{
  withType(mesh.connectivity->type(),
    [&](auto stored)
    {
      if constexpr (std::is_integral_v<decltype(stored)>)
      {
        withIdType(idType, [&](auto id) { function(stored, id); });
      }
    });
}

/// Copies ids, and gives whether all lie in 0 to `nodeCount` - 1. A bad id sets the sign bit of
/// itself or of its distance from the last, which is faster to collect than a comparison.
template <class Stored, class Id>
SIMHDF_WIDE_LOOP bool copyChecked(const Stored* stored, Id* ids, Index count, Index nodeCount)
{
  using Bits = std::make_unsigned_t<std::conditional_t<(sizeof(Stored) > sizeof(Id)), Stored, Id>>;
  const auto last = static_cast<Bits>(nodeCount - 1);
  Bits signs = 0;
  for (Index i = 0; i < count; ++i)
  {
    const auto id = static_cast<Bits>(stored[i]); // NOLINT(bugprone-signed-char-misuse)
    signs |= id | (last - id);
    ids[i] = static_cast<Id>(id);
  }
  return static_cast<std::make_signed_t<Bits>>(signs) >= 0;
}

template <class Stored>
[[noreturn]] void failForNode(const Mesh& mesh, const Stored* stored, Index firstCell)
{
  Index i = 0;
  while (Range{0, mesh.nodeCount()}.contains(static_cast<Index>(stored[i])))
  {
    ++i;
  }
  mesh.connectivity->fail(text("cell ", firstCell + i / mesh.nodesPerCell, " has the node index ",
    +stored[i], ", out of the range 0 to ", mesh.nodeCount() - 1, " of the mesh's ",
    mesh.nodeCount(), " points"));
}

template <class Id>
SIMHDF_WIDE_LOOP Range boundsOf(const Id* ids, Index count)
{
  Id least = ids[0];
  Id greatest = ids[0];
  for (Index i = 0; i < count; ++i)
  {
    const Id id = ids[i];
    least = std::min(least, id);
    greatest = std::max(greatest, id);
  }
  return {least, Index{greatest} + 1};
}

template <class Id>
void renumber(Id* ids, Index count, Range bounds, const RowPositions& positions)
{
  const Index first = positions.find(bounds.begin);
  if (first < 0 || positions.find(bounds.end - 1) != first + bounds.size() - 1)
  {
    std::transform(
      ids, ids + count, ids, [&](Id id) { return static_cast<Id>(positions.find(id)); });
  }
  else if (const auto shift = static_cast<Id>(bounds.begin - first); shift != 0)
  {
    std::transform(ids, ids + count, ids, [shift](Id id) { return id - shift; });
  }
}

} // namespace

CellShare::CellShare(const Mesh& mesh, Range cells, bool findNodes)
  : mesh_(mesh)
  , cells_(cells)
  , idType_(idTypeFor({mesh.nodeCount(), cells.size() * mesh.nodesPerCell}))
  , ids_(h5::newBufferFor(
      mesh.connectivity->place(), cells.size() * mesh.nodesPerCell, sizeOf(idType_)))
{
  withIdTypes(
    mesh, idType_, [&](auto stored, auto id) { read<decltype(stored), decltype(id)>(findNodes); });
}

template <class Stored, class Id>
void CellShare::read(bool findNodes)
{
  NodeCollector collector(mesh_.nodeCount(), cells_.size() * mesh_.nodesPerCell);
  std::mutex blocksMutex;
  h5::RowReader(*mesh_.connectivity, {cells_})
    .scan(
      [&](Range cells, const std::byte* tile)
      {
        const auto* stored = reinterpret_cast<const Stored*>(tile);
        const Index count = cells.size() * mesh_.nodesPerCell;
        Id* ids = ids_.as<Id>() + cells.begin * mesh_.nodesPerCell;
        os::touchPages(ids, count * Index{sizeof(Id)});
        if (!copyChecked(stored, ids, count, mesh_.nodeCount()))
        {
          failForNode(mesh_, stored, cells_.begin + cells.begin);
        }
        Range bounds{0, mesh_.nodeCount()};
        if (findNodes)
        {
          bounds = boundsOf(ids, count);
          collector.add(ids, count, bounds);
        }
        const std::lock_guard lock(blocksMutex);
        blocks_.push_back({cells, bounds});
      });
  std::sort(blocks_.begin(), blocks_.end(),
    [](const Block& a, const Block& b) { return a.cells.begin < b.cells.begin; });
  nodes_ = collector.finish();
}

template <class Visit>
void CellShare::forEachBlock(const Visit& visit) const
{
  withIdType(idType_,
    [&](auto zero)
    {
      parallelFor(static_cast<Index>(blocks_.size()),
        [&](Index block)
        {
          const Range cells = blocks_[block].cells;
          visit(block, ids_.as<decltype(zero)>() + cells.begin * mesh_.nodesPerCell,
            cells.size() * mesh_.nodesPerCell);
        });
    });
}

void CellShare::merge(const CoincidentNodes& coincident)
{
  const Replacements replacements = coincident.replacementsFor(nodes_);
  const RowPositions positions(replacements.nodes);
  forEachBlock(
    [&](Index block, auto* ids, Index count)
    {
      using Id = std::remove_pointer_t<decltype(ids)>;
      if (replacements.nodes.overlaps(blocks_[block].nodes))
      {
        std::transform(ids, ids + count, ids,
          [&](Id id)
          {
            const Index position = positions.find(id);
            return position < 0 ? id : static_cast<Id>(replacements.representatives[position]);
          });
        blocks_[block].nodes = boundsOf(ids, count);
      }
    });
  nodes_ = unite(difference(nodes_, replacements.nodes), RowSet::of(replacements.representatives));
}

CellList CellShare::touching(const RowSet& nodes) const
{
  const RowPositions positions(nodes);
  std::vector<CellList> found(blocks_.size());
  forEachBlock(
    [&](Index block, const auto* ids, Index)
    {
      if (!nodes.overlaps(blocks_[block].nodes))
      {
        return;
      }
      const Range cells = blocks_[block].cells.shifted(cells_.begin);
      for (Index cell = cells.begin; cell < cells.end; ++cell, ids += mesh_.nodesPerCell)
      {
        const auto* end = ids + mesh_.nodesPerCell;
        if (std::any_of(ids, end, [&](Index node) { return positions.find(node) >= 0; }))
        {
          found[block].ids.push_back(cell);
          found[block].nodes.insert(found[block].nodes.end(), ids, end);
        }
      }
    });
  CellList all;
  for (const CellList& part : found)
  {
    all.append(part);
  }
  return all;
}

UniformCells CellShare::renumbered(const RowSet& points, const CellList& ghosts) &&
{
  const RowPositions positions(points);
  forEachBlock([&](Index block, auto* ids, Index count)
    { renumber(ids, count, blocks_[block].nodes, positions); });

  const Index ownIds = cells_.size() * mesh_.nodesPerCell;
  const Index allIds = ownIds + static_cast<Index>(ghosts.nodes.size());
  if (idTypeFor({allIds}) > idType_)
  {
    Buffer wider(allIds, sizeof(std::int64_t));
    std::copy_n(ids_.as<std::int32_t>(), ownIds, wider.as<std::int64_t>());
    ids_ = std::move(wider);
    idType_ = ValueType::Int64;
  }
  else if (allIds > ownIds)
  {
    ids_.resize(allIds * sizeOf(idType_));
  }
  withIdType(idType_,
    [&](auto zero)
    {
      using Id = decltype(zero);
      std::transform(ghosts.nodes.begin(), ghosts.nodes.end(), ids_.as<Id>() + ownIds,
        [&](Index node) { return static_cast<Id>(positions.find(node)); });
    });
  return {std::move(ids_), idType_, mesh_.cellType, mesh_.nodesPerCell};
}

bool hasSameCells(const Mesh& mesh, Range cells, vtkDataArray* connectivity, vtkDataArray* rows)
{
  std::atomic<bool> same = true;
  const vtkIdType* rowOf = rows != nullptr ? valuesOf<vtkIdType>(rows) : nullptr;
  const h5::RowReader reader(*mesh.connectivity, {cells});
  withIdTypes(mesh, valueTypeOf(connectivity).value(),
    [&](auto storedZero, auto idZero)
    {
      const auto* allIds = valuesOf<decltype(idZero)>(connectivity);
      reader.scan(
        [&](Range part, const std::byte* tile)
        {
          const auto* stored = reinterpret_cast<const decltype(storedZero)*>(tile);
          const auto* ids = allIds + part.begin * mesh.nodesPerCell;
          const Index count = part.size() * mesh.nodesPerCell;
          Index differences = 0;
          for (Index i = 0; i < count; ++i)
          {
            differences |= static_cast<Index>(stored[i]) ^ (rowOf ? rowOf[ids[i]] : ids[i]);
          }
          if (differences != 0)
          {
            same = false;
          }
        });
    });
  return same;
}

} // namespace simhdf::h5c
