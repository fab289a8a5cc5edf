#include "Core/Hdf5/SlabReader.h"

#include "Core/Deflate.h"
#include "Core/Hdf5/ScatteredRead.h"
#include "Core/Hdf5/Selection.h"
#include "Core/Threads.h"
#include "Core/Versions.h"

namespace simhdf::h5
{
namespace
{

constexpr Index tileBytes = Index{512} << 10;

} // namespace

struct SlabReader::Scratch
{
  Buffer stored;
  Buffer inflated;
  Buffer chunk;
};

SlabReader::SlabReader(Dataset dataset)
  : dataset_(std::move(dataset))
  , type_(dataset_.type())
  , valueSize_(sizeOf(type_))
  , whole_(wholeSlab(dataset_.shape()))
  , storage_(dataset_)
{
}

void SlabReader::read(const Slab& slab, void* values, const Visit& inspect) const
{
  fill(slab, static_cast<std::byte*>(values), slab, inspect);
}

void SlabReader::readInto(const Slab& slab, void* values, const Slab& held) const
{
  fill(slab, static_cast<std::byte*>(values), held, {});
}

ArrayPointer SlabReader::readArray(const Slab& slab, int components) const
{
  ArrayPointer array = newArray(volume(slab) / components, components);
  read(slab, bytesOf(array));
  return array;
}

ArrayPointer SlabReader::newArray(Index tuples, int components) const
{
  return newArray(tuples, components, type_);
}

ArrayPointer SlabReader::newArray(Index tuples, int components, ValueType type) const
{
  try
  {
    return simhdf::newArray(type, tuples, components);
  }
  catch (const std::bad_alloc&)
  {
    failForMemory(dataset_.place(), volume(Shape{tuples, components, sizeOf(type)}));
  }
}

void SlabReader::forEachTile(const Slab& slab, const Visit& visit) const
{
  const std::vector<Slab> parts = tiles(slab, slab.empty() ? 0 : slab.size() - 1);
  parallelForRuns(static_cast<Index>(parts.size()),
    [&](Range run)
    {
      Scratch scratch;
      Buffer values;
      for (Index i = run.begin; i < run.end; ++i)
      {
        readTile(parts[i], values.reserve(volume(parts[i]) * valueSize_), parts[i], scratch);
        visit(parts[i], values.data());
      }
    });
}

std::vector<Slab> SlabReader::tiles(const Slab& slab, std::size_t wholeAxes) const
{
  if (!contains(whole_, slab))
  {
    dataset_.fail(text("has the shape ", toString(dataset_.shape()),
      ", which does not hold the part to be read, of shape ", toString(shapeOf(slab))));
  }
  Index sliceBytes = volume(slab) * valueSize_;
  if (sliceBytes == 0)
  {
    return {};
  }
  Shape cell = dataset_.shape();
  for (std::size_t axis = 0; axis + wholeAxes < slab.size() && sliceBytes > tileBytes; ++axis)
  {
    sliceBytes /= slab[axis].size();
    const Index step = storage_.chunk.empty() ? 1 : storage_.chunk[axis];
    cell[axis] = step * std::max<Index>(1, tileBytes / sliceBytes / step);
    if (cell[axis] > 1 && slab[axis].size() > 1)
    {
      break;
    }
  }
  std::vector<Slab> parts = latticeCells(slab, cell);
  for (Slab& part : parts)
  {
    part = intersection(part, slab);
  }
  return parts;
}

void SlabReader::fill(
  const Slab& slab, std::byte* values, const Slab& held, const Visit& inspect) const
{
  const std::vector<Slab> parts = tiles(slab, inspect && !slab.empty() ? slab.size() - 1 : 0);
  parallelForRuns(static_cast<Index>(parts.size()),
    [&](Range run)
    {
      Scratch scratch;
      for (Index i = run.begin; i < run.end; ++i)
      {
        std::byte* first = values + offsetOf(parts[i], held) * valueSize_;
        touchPages(first, runLength(parts[i], held) * valueSize_);
        readTile(parts[i], values, held, scratch);
        if (inspect)
        {
          inspect(parts[i], first);
        }
      }
    });
}

void SlabReader::readTile(
  const Slab& tile, std::byte* values, const Slab& held, Scratch& scratch) const
{
  switch (storage_.access)
  {
    case Storage::Access::Direct:
      return readDirectly(tile, values, held);
    case Storage::Access::StoredChunks:
      return readChunks(tile, values, held, scratch);
    case Storage::Access::Library:
      return readThroughLibrary(tile, values, held);
  }
}

void SlabReader::readDirectly(const Slab& part, std::byte* values, const Slab& held) const
{
  ScatteredRead read(dataset_.place(), storage_.descriptor);
  forEachRun(part, whole_, held,
    [&](Index inFile, Index inMemory, Index length)
    {
      read.add(storage_.address + inFile * valueSize_, length * valueSize_,
        values + inMemory * valueSize_);
    });
  read.finish();
}

void SlabReader::readChunks(
  const Slab& part, std::byte* values, const Slab& held, Scratch& scratch) const
{
  const std::vector<Slab> chunks = latticeCells(part, storage_.chunk);
  const Index chunkValues = volume(storage_.chunk);
  const auto readChunk = [&](const Slab& chunk, Scratch& own)
  {
    const Slab wanted = intersection(chunk, part);
    const bool inPlace = wanted == chunk && runLength(chunk, held) == chunkValues;
    std::byte* target = inPlace ? values + offsetOf(chunk, held) * valueSize_
                                : own.chunk.reserve(chunkValues * valueSize_);
    if (!readStoredChunk(chunk, target, own))
    {
      readThroughLibrary(wanted, values, held);
    }
    else if (!inPlace)
    {
      copySlab(wanted, target, chunk, values, held, valueSize_);
    }
  };

  // A tile that could not be divided may be the whole read; then its chunks are what threads share.
  const auto count = static_cast<Index>(chunks.size());
  const bool large = count * chunkValues * valueSize_ > 2 * tileBytes;
  parallelForBlocks(
    {0, count},
    [&](Range run)
    {
      Scratch own;
      for (Index i = run.begin; i < run.end; ++i)
      {
        readChunk(chunks[i], run.begin == 0 ? scratch : own);
      }
    },
    large ? divideRoundingUp(count, threadCount()) : count);
}

bool SlabReader::readStoredChunk(const Slab& chunk, std::byte* values, Scratch& scratch) const
{
  const Index count = volume(chunk);
  const Index bytes = count * valueSize_;
  std::vector<hsize_t> corner;
  for (const Range range : chunk)
  {
    corner.push_back(range.begin);
  }

  hsize_t storedSize = 0;
  const std::byte* stage = nullptr;
  {
    const Lock lock;
    // A chunk that was never written has no size, and HDF5 knows its fill value.
    if (H5Dget_chunk_storage_size(dataset_.id(), corner.data(), &storedSize) < 0 ||
      storedSize == 0 || (!storage_.deflated && static_cast<Index>(storedSize) != bytes))
    {
      return false;
    }
    const bool filtered = storage_.deflated || storage_.shuffled;
    std::byte* stored = filtered ? scratch.stored.reserve(static_cast<Index>(storedSize)) : values;
    std::uint32_t skippedFilters = 0;
    call(dataset_.place(), "cannot be read", versions::readStoredChunk, dataset_.id(),
      corner.data(), &skippedFilters, stored, storedSize);
    if (skippedFilters != 0)
    {
      return false;
    }
    stage = stored;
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
    deflate::unshuffle(stage, values, count, valueSize_);
  }
  return true;
}

void SlabReader::readThroughLibrary(const Slab& part, std::byte* values, const Slab& held) const
{
  const Index count = volume(part);
  const bool inPlace = runLength(part, held) == count;
  const Buffer dense = inPlace ? Buffer() : Buffer(count, valueSize_);
  const Id inFile = select(dataset_.place(), part, whole_);
  const Id inMemory = select(dataset_.place(), part, part);
  dataset_.storedType().readNumbers(count,
    inPlace ? values + offsetOf(part, held) * valueSize_ : dense.data(),
    [&](hid_t memoryType, void* memory)
    {
      call(dataset_.place(), "cannot be read", H5Dread, dataset_.id(), memoryType, inMemory.get(),
        inFile.get(), H5P_DEFAULT, memory);
    });
  if (!inPlace)
  {
    copySlab(part, dense.data(), part, values, held, valueSize_);
  }
}

void failForMemory(const Place& place, Index bytes)
{
  constexpr Index mebibyte = 1 << 20;
  place.fail(text("needs ", divideRoundingUp(bytes, mebibyte),
    " MiB on one rank, which is more memory than is available; use more ranks or select less"));
}

} // namespace simhdf::h5
