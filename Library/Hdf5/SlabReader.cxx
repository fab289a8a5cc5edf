#include "Library/Hdf5/SlabReader.h"

#include "Library/Base/Deflate.h"
#include "Library/Base/Threads.h"
#include "Library/Hdf5/ScatteredRead.h"
#include "Library/Hdf5/Selection.h"
#include "Library/Hdf5/Versions.h"
#include "Library/System/Memory.h"

namespace simhdf::h5
{
namespace
{

/// Negative for a chunk that was never written.
Index addressOf(const Dataset& dataset, const Slab& chunk)
{
  haddr_t address = HADDR_UNDEF;
  unsigned skippedFilters = 0;
  hsize_t size = 0;
  call(dataset.place(), "has an unreadable chunk index", H5Dget_chunk_info_by_coord, dataset.id(),
    cornerOf(chunk).data(), &skippedFilters, &address, &size);
  return static_cast<Index>(address);
}

} // namespace

struct SlabReader::Scratch
{
  Buffer stored;
  Buffer inflated;
  Buffer dense;
};

SlabReader::SlabReader(Dataset dataset)
  : dataset_(std::move(dataset))
  , type_(dataset_.type())
  , valueSize_(sizeOf(type_))
  , whole_(wholeSlab(dataset_.shape()))
  , storage_(dataset_)
{
}

void SlabReader::read(const Slab& slab, void* values, const Slab& held) const
{
  if (!contains(whole_, slab))
  {
    dataset_.fail(text("has the shape ", toString(dataset_.shape()),
      ", which does not hold the part to be read, of shape ", toString(shapeOf(slab))));
  }
  auto* bytes = static_cast<std::byte*>(values);
  const std::vector<Slab> parts = tiles(slab);
  parallelForRuns(static_cast<Index>(parts.size()),
    [&](Range run)
    {
      Scratch scratch;
      for (Index i = run.begin; i < run.end; ++i)
      {
        readTile(parts[i], bytes, held, scratch);
      }
    });
}

void SlabReader::readAs(ValueType type, const Slab& slab, void* values, const Slab& held) const
{
  if (type == type_)
  {
    read(slab, values, held);
    return;
  }
  const Buffer stored(volume(slab), valueSize_);
  read(slab, stored.data());
  const Index size = sizeOf(type);
  forEachRun(slab, slab, held,
    [&](Index from, Index to, Index length)
    {
      convertValues(stored.data() + from * valueSize_, type_,
        static_cast<char*>(values) + to * size, type, length);
    });
}

Index SlabReader::slicesPerTile(std::size_t axis, Index sliceBytes) const
{
  return grain(axis) * std::max<Index>(1, tileBytes / std::max<Index>(1, sliceBytes) / grain(axis));
}

std::vector<Slab> SlabReader::tiles(const Slab& slab) const
{
  // Slow axes are cut first, so that tiles have long runs.
  Shape cell = dataset_.shape();
  Index bytes = volume(slab) * valueSize_;
  for (std::size_t axis = 0; axis < slab.size() && bytes > tileBytes; ++axis)
  {
    const Index sliceBytes = bytes / slab[axis].size();
    cell[axis] = slicesPerTile(axis, sliceBytes);
    bytes = sliceBytes * std::min(cell[axis], slab[axis].size());
  }
  std::vector<Slab> parts = latticeCells(slab, cell);
  for (Slab& part : parts)
  {
    part = intersection(part, slab);
  }
  return parts;
}

void SlabReader::readTile(
  const Slab& tile, std::byte* values, const Slab& held, Scratch& scratch) const
{
  os::touchPages(values + offsetOf(tile, held) * valueSize_, runLength(tile, held) * valueSize_);
  if (storage_.access == Storage::Access::Contiguous)
  {
    readDirectly(storage_.address, whole_, tile, values, held, scratch);
  }
  else if (storage_.access == Storage::Access::Library)
  {
    readThroughLibrary(tile, values, held, scratch);
  }
  else
  {
    for (const Slab& chunk : latticeCells(tile, storage_.chunk))
    {
      readChunk(chunk, intersection(chunk, tile), values, held, scratch);
    }
  }
}

void SlabReader::readChunk(
  const Slab& chunk, const Slab& part, std::byte* values, const Slab& held, Scratch& scratch) const
{
  if (storage_.access == Storage::Access::ChunksInPlace)
  {
    if (const Index address = addressOf(dataset_, chunk); address >= 0)
    {
      readDirectly(address, chunk, part, values, held, scratch);
      return;
    }
  }
  else if (part == chunk && runLength(chunk, held) == volume(chunk))
  {
    if (decodeChunk(chunk, values + offsetOf(chunk, held) * valueSize_, scratch))
    {
      return;
    }
  }
  else if (decodeChunk(chunk, scratch.dense.reserve(volume(chunk) * valueSize_), scratch))
  {
    copySlab(part, scratch.dense.data(), chunk, values, held, valueSize_);
    return;
  }
  // HDF5 knows the fill value of a chunk that was never written, and the cause of a failure.
  readThroughLibrary(part, values, held, scratch);
}

void SlabReader::readDirectly(Index address, const Slab& stored, const Slab& part,
  std::byte* values, const Slab& held, Scratch& scratch) const
{
  // The kernel is slow to scatter runs this short.
  constexpr Index shortRunBytes = 128;
  const Index runInMemory = runLength(part, held);
  const bool scatterHere =
    runInMemory * valueSize_ < shortRunBytes && runInMemory < runLength(part, stored);
  std::byte* target = scatterHere ? scratch.dense.reserve(volume(part) * valueSize_) : values;

  ScatteredRead read(dataset_.place(), storage_.descriptor);
  forEachRun(part, stored, scatterHere ? part : held,
    [&](Index inFile, Index inMemory, Index length) {
      read.add(address + inFile * valueSize_, length * valueSize_, target + inMemory * valueSize_);
    });
  read.finish();
  if (scatterHere)
  {
    copySlab(part, target, part, values, held, valueSize_);
  }
}

bool SlabReader::decodeChunk(const Slab& chunk, std::byte* values, Scratch& scratch) const
{
  const Index bytes = volume(chunk) * valueSize_;
  const std::vector<hsize_t> corner = cornerOf(chunk);
  hsize_t storedSize = 0;
  std::byte* stage = values;
  {
    const Lock lock;
    if (H5Dget_chunk_storage_size(dataset_.id(), corner.data(), &storedSize) < 0 ||
      storedSize == 0 || (!storage_.deflated && static_cast<Index>(storedSize) != bytes))
    {
      return false;
    }
    if (storage_.deflated || storage_.shuffled)
    {
      stage = scratch.stored.reserve(static_cast<Index>(storedSize));
    }
    std::uint32_t skippedFilters = 0;
    if (versions::readStoredChunk(
          dataset_.id(), corner.data(), &skippedFilters, stage, storedSize) < 0 ||
      skippedFilters != 0)
    {
      return false;
    }
  }
  if (storage_.deflated)
  {
    std::byte* inflated = storage_.shuffled ? scratch.inflated.reserve(bytes) : values;
    if (!deflate::expand(stage, static_cast<Index>(storedSize), inflated, bytes))
    {
      dataset_.fail(
        "has a damaged compressed chunk at " + toString(Shape(corner.begin(), corner.end())));
    }
    stage = inflated;
  }
  if (storage_.shuffled)
  {
    deflate::unshuffle(stage, values, volume(chunk), valueSize_);
  }
  return true;
}

void SlabReader::readThroughLibrary(
  const Slab& part, std::byte* values, const Slab& held, Scratch& scratch) const
{
  const Index count = volume(part);
  const bool inPlace = runLength(part, held) == count;
  std::byte* target = inPlace ? values + offsetOf(part, held) * valueSize_
                              : scratch.dense.reserve(count * valueSize_);
  const Id inFile = select(dataset_.place(), part, whole_);
  const Id inMemory = select(dataset_.place(), part, part);
  dataset_.storedType().readNumbers(count, target,
    [&](hid_t memoryType, void* memory)
    {
      call(dataset_.place(), "cannot be read", H5Dread, dataset_.id(), memoryType, inMemory.get(),
        inFile.get(), H5P_DEFAULT, memory);
    });
  if (!inPlace)
  {
    copySlab(part, target, part, values, held, valueSize_);
  }
}

Buffer newBufferFor(const Place& source, Index count, Index elementSize)
{
  try
  {
    return Buffer(count, elementSize);
  }
  catch (const std::bad_alloc&)
  {
    source.fail(text("needs ", divideRoundingUp(volume(Shape{count, elementSize}), 1 << 20),
      " MiB on one rank, which is more memory than is available; use more ranks or select less"));
  }
}

} // namespace simhdf::h5
