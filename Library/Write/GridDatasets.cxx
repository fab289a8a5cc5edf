#include "Library/Write/GridDatasets.h"

#include "Library/Write/ChunkShape.h"

namespace simhdf::writing
{
using vtkhdf::Form;
using vtkhdf::Grid;

namespace
{

/// Components compress far better apart than interleaved.
Shape chunkOf(const Grid& grid, const Form& form, const Box& tile, int compressionLevel)
{
  Shape chunk = shapeOf(grid.slabOf(form, tile, 0));
  if (compressionLevel > 0 && form.hasComponentAxis)
  {
    chunk.back() = 1;
  }
  return chunk;
}

/// It has no snapshot yet, or without a snapshot axis, no chunk.
void create(const Target& target, const Box& tile, int compressionLevel, bool hasSnapshotAxis)
{
  const Grid& grid = target.block.grid;
  Form& form = target.array.form;
  form = Form::standard(form.location, form.components, hasSnapshotAxis);
  target.commit.create(target.block, target.array, grid.shapeOf(form, 0),
    {chunkOf(grid, form, tile, compressionLevel), hasSnapshotAxis ? 1U : 0U, compressionLevel});
}

Placement placementOf(const Target& target, Index snapshot)
{
  const Grid& grid = target.block.grid;
  const vtkhdf::Array& array = target.array;
  const h5::Chunking chunking = h5::chunkingOf(*target.dataset());
  const int level = chunking.compressionLevel;
  const Box tile = chunking.chunk.empty() ? Box() : grid.boxOf(array.form, chunking.chunk);
  if (tile.empty() || chunking.chunk != chunkOf(grid, array.form, tile, level))
  {
    target.dataset()->fail(
      "has been repacked into other chunks, so no step can be added to the file");
  }
  return {target.block.pathOf(array), array.layout, grid, array.form, array.type.value(), snapshot,
    grid.whole(array.location()), tile, level};
}

Placement grow(const Target& target)
{
  const Form& form = target.array.form;
  const Index snapshot = form.hasSnapshotAxis ? h5::currentShape(*target.dataset()).front() : 0;
  Placement placement = placementOf(target, snapshot);
  h5::growToHold(*target.dataset(), wholeSlab(placement.grid.shapeOf(form, snapshot + 1)));
  return placement;
}

/// The chunks that `box` touches.
std::vector<Slab> chunksOf(const Placement& placement, const Box& box)
{
  const Grid& grid = placement.grid;
  return latticeCells(grid.slabOf(placement.form, box, placement.offset),
    chunkOf(grid, placement.form, placement.tile, placement.compressionLevel));
}

void shareChunks(const Target& target, const h5::Dataset& source, const Placement& from,
  const Placement& to, const Box& box)
{
  const h5::Transaction& change = target.commit.change();
  const std::vector<Slab> sources = chunksOf(from, box);
  const std::vector<Slab> targets = chunksOf(to, box);
  for (std::size_t i = 0; i < sources.size(); ++i)
  {
    if (const Range bytes = change.locateChunk(source, sources[i]); !bytes.empty())
    {
      change.shareChunk(*target.dataset(), targets[i], bytes);
    }
  }
}

} // namespace

Placement addSnapshot(const Target& target, const std::vector<Claim>& claims, bool willGrow)
{
  if (target.dataset() == nullptr)
  {
    const int level = target.settings.compressionLevel;
    const Index mostTuples = mostTuplesInTile(target.array, level, target.settings.largestChunk);
    create(target, firstTile(target.block.grid.whole(target.array.location()), claims, mostTuples),
      level, willGrow);
  }
  else if (!target.array.form.hasSnapshotAxis)
  {
    keepOnlySnapshot(target, 0, true);
  }
  return grow(target);
}

void shareTiles(
  const Target& target, Index from, const Placement& to, const std::vector<Box>& tiles)
{
  const Placement earlier = placementOf(target, from);
  for (const Box& tile : tiles)
  {
    shareChunks(target, *target.dataset(), earlier, to, intersection(tile, to.whole));
  }
}

void keepOnlySnapshot(const Target& target, Index snapshot, bool hasSnapshotAxis)
{
  const h5::Dataset old = *target.dataset();
  const Placement from = placementOf(target, snapshot);
  create(target, from.tile, from.compressionLevel, hasSnapshotAxis);
  shareChunks(target, old, from, grow(target), from.whole);
}

Index addUniformSnapshot(const Target& target, std::uint8_t value)
{
  const Placement placement = addSnapshot(target, {}, true);
  const Slab whole = placement.grid.slabOf(placement.form, placement.whole, placement.offset);
  const std::vector<std::uint8_t> values(placement.tile.volume() * placement.tupleSize(), value);
  for (const Slab& chunk : chunksOf(placement, placement.whole))
  {
    h5::write(*target.dataset(), intersection(chunk, whole), placement.type, values.data());
    target.commit.change().commit(); // The journal would hold all the chunks in memory.
  }
  return placement.offset;
}

} // namespace simhdf::writing
