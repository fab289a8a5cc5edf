#include "Library/Write/Datasets.h"

#include "Library/Hdf5/Selection.h"
#include "Library/Hdf5/SlabReader.h"
#include "Library/Hdf5/Versions.h"
#include "Library/Hdf5/Writing.h"

namespace simhdf::region
{
using vtkhdf::Array;
using vtkhdf::Entry;
using vtkhdf::Form;
using vtkhdf::Grid;

namespace
{

h5::Dataset createDescribed(
  const h5::Group& root, const Array& array, const Shape& shape, const h5::Chunking& chunking)
{
  namespace attribute = vtkhdf::attribute;
  h5::Dataset dataset = h5::createDataset(root, array.path(), array.type, shape, chunking);
  if (array.name != array.storedName)
  {
    h5::setAttribute(dataset, attribute::name, array.name);
  }
  if (!array.componentNames.empty())
  {
    h5::setAttribute(dataset, attribute::componentNames, array.componentNames);
  }
  if (!array.roles.empty())
  {
    h5::setAttribute(dataset, attribute::role, array.roles.front());
  }
  if (array.roles.size() > 1)
  {
    h5::setAttribute(dataset, attribute::roles, array.roles);
  }
  return dataset;
}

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

Placement placementIn(const h5::Dataset& dataset, const Grid& grid, const Array& array)
{
  const h5::Chunking chunking = h5::chunkingOf(dataset);
  const int level = chunking.compressionLevel;
  const Box tile = chunking.chunk.empty() ? Box() : grid.boxOf(array.form, chunking.chunk);
  if (tile.empty() || chunking.chunk != chunkOf(grid, array.form, tile, level))
  {
    dataset.fail("has been repacked into other chunks, so no step can be added to the file");
  }
  return {true, dataset.path(), array.form, array.type.value(), 0, tile, level};
}

Slab fieldSlab(const Form& form, Index offset, const Entry& sizes)
{
  Slab slab{{offset, offset + sizes.tuples}};
  if (form.hasComponentAxis)
  {
    slab.push_back({0, sizes.components});
  }
  return slab;
}

void copyFieldEntry(
  const h5::Dataset& source, const h5::Group& root, Array& array, const Entry& entry, bool canGrow)
{
  const Slab slab = fieldSlab(array.form, entry.offset, entry);
  const h5::Dataset copy = createFieldDataset(root, array, entry, canGrow);
  if (array.type)
  {
    const Buffer numbers(volume(slab), sizeOf(*array.type));
    h5::SlabReader(source).read(slab, numbers.data());
    addFieldValues(copy, array, entry, numbers.data());
    return;
  }
  const std::vector<std::string> texts = source.texts();
  std::vector<const char*> pointers;
  for (Index i = 0; i < entry.tuples; ++i)
  {
    pointers.push_back(texts.at(entry.offset + i).c_str());
  }
  addFieldValues(copy, array, entry, pointers.data());
}

/// The chunk's bytes as they are stored, and their count: 0 if it was never written.
Index readStored(const h5::Dataset& dataset, const Slab& chunk, Buffer& bytes)
{
  const std::vector<hsize_t> corner = h5::cornerOf(chunk);
  hsize_t size = 0;
  const h5::Lock lock;
  if (H5Dget_chunk_storage_size(dataset.id(), corner.data(), &size) < 0)
  {
    // Some versions fail for a missing chunk; this slower call tells that from a real failure.
    h5::call(dataset.place(), "cannot be read", H5Dget_chunk_info_by_coord, dataset.id(),
      corner.data(), nullptr, nullptr, &size);
  }
  std::uint32_t skippedFilters = 0;
  if (size > 0)
  {
    h5::call(dataset.place(), "cannot be read", versions::readStoredChunk, dataset.id(),
      corner.data(), &skippedFilters, bytes.reserve(static_cast<Index>(size)), size);
  }
  if (skippedFilters != 0)
  {
    dataset.fail("has been repacked, so no step can be added to the file");
  }
  return static_cast<Index>(size);
}

} // namespace

h5::Dataset createGridDataset(const h5::Group& root, const Grid& grid, const Array& array,
  const Box& tile, int compressionLevel)
{
  return createDescribed(root, array, grid.shapeOf(array.form, 0),
    {chunkOf(grid, array.form, tile, compressionLevel), array.form.hasSnapshotAxis ? 1U : 0U,
      compressionLevel});
}

Placement addSnapshot(const h5::Dataset& dataset, const Grid& grid, const Array& array)
{
  Placement placement = placementIn(dataset, grid, array);
  if (array.form.hasSnapshotAxis)
  {
    placement.snapshot = h5::currentShape(dataset).front();
    h5::growToHold(dataset, wholeSlab(grid.shapeOf(array.form, placement.snapshot + 1)));
  }
  return placement;
}

h5::Dataset createFieldDataset(
  const h5::Group& root, Array& array, const Entry& sizes, bool canGrow)
{
  // A later step may have more components than this one.
  array.form.hasComponentAxis = array.type && (canGrow || sizes.components > 1);
  Shape shape = shapeOf(fieldSlab(array.form, 0, sizes));
  if (!canGrow)
  {
    return createDescribed(root, array, shape, {});
  }
  const Index chunkValues = std::clamp<Index>(volume(shape), 128, 1 << 16);
  Shape chunk = shape;
  chunk.front() = divideRoundingUp(chunkValues, sizes.components);
  shape.front() = 0;
  return createDescribed(root, array, shape, {chunk, chunk.size()});
}

Index addFieldValues(
  const h5::Dataset& dataset, const Array& array, const Entry& sizes, const void* values)
{
  const Index offset = h5::chunkingOf(dataset).growingAxes > 0 ? h5::currentShape(dataset)[0] : 0;
  h5::write(dataset, fieldSlab(array.form, offset, sizes), array.type, values);
  return offset;
}

void copyEntry(const h5::Transaction& change, const h5::Dataset& source, const h5::Group& root,
  const Grid& grid, Array& array, const Entry& entry, bool canGrow)
{
  if (array.form.location == vtkhdf::Location::Field)
  {
    copyFieldEntry(source, root, array, entry, canGrow);
    return;
  }
  const Placement old = placementIn(source, grid, array);
  array.form.hasSnapshotAxis = canGrow;
  const h5::Dataset copy = createGridDataset(root, grid, array, old.tile, old.compressionLevel);
  addSnapshot(copy, grid, array);

  const auto chunksOf = [&](const Form& form, Index snapshot)
  {
    return latticeCells(grid.slabOf(form, grid.whole(form.location), snapshot),
      chunkOf(grid, form, old.tile, old.compressionLevel));
  };
  const std::vector<Slab> from = chunksOf(old.form, entry.offset);
  const std::vector<Slab> to = chunksOf(array.form, 0);
  Buffer bytes;
  for (std::size_t i = 0; i < from.size(); ++i)
  {
    if (const Index size = readStored(source, from[i], bytes); size > 0)
    {
      const Index address = change.allocateChunk(copy, to[i], size);
      change.reserveSpace();
      change.file().write(address, bytes.data(), size);
    }
  }
}

} // namespace simhdf::region
