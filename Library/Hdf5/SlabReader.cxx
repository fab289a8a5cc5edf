#include "Library/Hdf5/SlabReader.h"

#include "Library/Base/Deflate.h"
#include "Library/Base/Threads.h"
#include "Library/Hdf5/ScatteredRead.h"
#include "Library/Hdf5/Selection.h"
#include "Library/Hdf5/Versions.h"
#include "Library/System/Memory.h"

namespace simhdf::h5
{

struct SlabReader::Scratch
{
  Buffer stored;
  Buffer inflated;
  Buffer dense;
  Buffer beforeStriding;
};

SlabReader::SlabReader(Dataset dataset)
  : dataset_(std::move(dataset))
  , type_(dataset_.storedType().complexParts() ? *dataset_.storedType().complexParts()
                                               : dataset_.type())
  , elementSize_(sizeOf(type_) * (dataset_.storedType().complexParts() ? 2 : 1))
  , whole_(wholeSlab(dataset_.shape()))
  , storage_(dataset_)
{
}

void SlabReader::read(const Slab& slab, void* values, const Slab& held) const
{
  requireWithinDataset(slab);
  if (storage_.paysToListChunks(volume(slab) * elementSize_))
  {
    SlabReader direct = *this;
    direct.storage_.listChunks(dataset_);
    direct.read(slab, values, held);
    return;
  }
  forEachTile({slab, Shape(slab.size(), 1)},
    [&](const Slab& tile, Scratch& scratch)
    { readTile(tile, static_cast<std::byte*>(values), held, scratch); });
}

void SlabReader::readStrided(const StridedSlab& wanted, void* values) const
{
  if (wanted.isDense())
  {
    read(wanted.bounds, values);
    return;
  }
  requireWithinDataset(wanted.bounds);
  auto* bytes = static_cast<std::byte*>(values);
  const StridedSlab fetched = withShortGapsFilled(wanted);
  const auto readPart = [&](const Slab& stored, const Slab& tile, Scratch& scratch)
  {
    const Slab part = wanted.at(wanted.positionsWithin(intersection(stored, tile))).bounds;
    if (volume(part) == 0)
    {
      return;
    }
    const bool inPlace = storage_.access == Storage::Access::ChunksInPlace;
    const Index address = inPlace ? storage_.addressOf(dataset_, stored) : storage_.address;
    if (storage_.isDirect() && address >= 0)
    {
      readStridedDirectly(address, stored, part, fetched, wanted, bytes, scratch);
      return;
    }
    std::byte* dense = scratch.beforeStriding.reserve(volume(part) * elementSize_);
    readTile(part, dense, part, scratch);
    copyStrided(wanted, dense, part, bytes, elementSize_);
  };
  forEachTile(fetched,
    [&](const Slab& tile, Scratch& scratch)
    {
      for (const Slab& stored :
        storage_.chunk.empty() ? std::vector<Slab>{whole_} : latticeCells(tile, storage_.chunk))
      {
        readPart(stored, tile, scratch);
      }
    });
}

void SlabReader::readAs(ValueType type, const Slab& slab, void* values, const Slab& held) const
{
  if (type == dataset_.type())
  {
    read(slab, values, held);
    return;
  }
  const Buffer stored(volume(slab), elementSize_);
  read(slab, stored.data());
  const Index size = sizeOf(type);
  forEachRun(slab, slab, held,
    [&](Index from, Index to, Index length)
    {
      convertValues(stored.data() + from * elementSize_, type_,
        static_cast<char*>(values) + to * size, type, length);
    });
}

Index SlabReader::slicesPerTile(std::size_t axis, Index sliceBytes) const
{
  return grain(axis) * std::max<Index>(1, tileBytes / std::max<Index>(1, sliceBytes) / grain(axis));
}

void SlabReader::requireWithinDataset(const Slab& slab) const
{
  if (!contains(whole_, slab))
  {
    dataset_.fail(text("has the shape ", toString(dataset_.shape()),
      ", which does not hold the part to be read, of shape ", toString(shapeOf(slab))));
  }
}

void SlabReader::forEachTile(
  const StridedSlab& part, const std::function<void(const Slab&, Scratch&)>& visit) const
{
  // Slow axes are cut first, so that tiles have long runs.
  const Shape counts = part.shape();
  Shape cell = dataset_.shape();
  Index bytes = volume(counts) * elementSize_;
  for (std::size_t axis = 0; axis < counts.size() && bytes > tileBytes; ++axis)
  {
    const Index sliceBytes = bytes / counts[axis];
    const Index slices = slicesPerTile(axis, sliceBytes);
    cell[axis] = slices * part.stride[axis];
    bytes = sliceBytes * std::min(slices, counts[axis]);
  }
  const std::vector<Slab> tiles = latticeCells(part.bounds, cell);
  parallelForRuns(static_cast<Index>(tiles.size()),
    [&](Range run)
    {
      Scratch scratch;
      for (Index i = run.begin; i < run.end; ++i)
      {
        visit(intersection(tiles[i], part.bounds), scratch);
      }
    });
}

StridedSlab SlabReader::withShortGapsFilled(StridedSlab wanted) const
{
  // A system call costs about as much as copying this many bytes.
  constexpr Index shortGapBytes = 1024;
  const Shape& stored = storage_.chunk.empty() ? dataset_.shape() : storage_.chunk;
  Index sliceBytes = elementSize_;
  for (std::size_t axis = stored.size(); axis-- > 0;)
  {
    if (!storage_.isDirect() || wanted.stride[axis] - 1 <= shortGapBytes / sliceBytes)
    {
      wanted.stride[axis] = 1;
    }
    sliceBytes *= stored[axis];
  }
  return wanted;
}

void SlabReader::readStridedDirectly(Index address, const Slab& stored, const Slab& part,
  const StridedSlab& fetched, StridedSlab wanted, std::byte* values, Scratch& scratch) const
{
  const Slab positions = fetched.positionsWithin(part);
  std::byte* dense = scratch.beforeStriding.reserve(volume(positions) * elementSize_);
  std::byte* next = dense;
  ScatteredRead read(dataset_.place(), storage_.descriptor, dataset_.watch());
  forEachRun(fetched.at(positions), stored,
    [&](Index inFile, Index length)
    {
      read.add(address + inFile * elementSize_, length * elementSize_, next);
      next += length * elementSize_;
    });
  read.finish();

  // What is left to skip, among the elements that were fetched.
  wanted.bounds = wholeSlab(fetched.shape());
  for (std::size_t axis = 0; axis < positions.size(); ++axis)
  {
    wanted.stride[axis] /= fetched.stride[axis];
  }
  copyStrided(wanted, dense, positions, values, elementSize_);
}

void SlabReader::readTile(
  const Slab& tile, std::byte* values, const Slab& held, Scratch& scratch) const
{
  os::touchPages(
    values + offsetOf(tile, held) * elementSize_, runLength(tile, held) * elementSize_);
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
    if (const Index address = storage_.addressOf(dataset_, chunk); address >= 0)
    {
      readDirectly(address, chunk, part, values, held, scratch);
      return;
    }
  }
  else if (part == chunk && runLength(chunk, held) == volume(chunk))
  {
    if (decodeChunk(chunk, values + offsetOf(chunk, held) * elementSize_, scratch))
    {
      return;
    }
  }
  else if (decodeChunk(chunk, scratch.dense.reserve(volume(chunk) * elementSize_), scratch))
  {
    copySlab(part, scratch.dense.data(), chunk, values, held, elementSize_);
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
    runInMemory * elementSize_ < shortRunBytes && runInMemory < runLength(part, stored);
  std::byte* target = scatterHere ? scratch.dense.reserve(volume(part) * elementSize_) : values;

  ScatteredRead read(dataset_.place(), storage_.descriptor, dataset_.watch());
  forEachRun(part, stored, scatterHere ? part : held,
    [&](Index inFile, Index inMemory, Index length)
    {
      read.add(
        address + inFile * elementSize_, length * elementSize_, target + inMemory * elementSize_);
    });
  read.finish();
  if (scatterHere)
  {
    copySlab(part, target, part, values, held, elementSize_);
  }
}

bool SlabReader::decodeChunk(const Slab& chunk, std::byte* values, Scratch& scratch) const
{
  const Index bytes = volume(chunk) * elementSize_;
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
    deflate::unshuffle(stage, values, volume(chunk), elementSize_);
  }
  return true;
}

void SlabReader::readThroughLibrary(
  const Slab& part, std::byte* values, const Slab& held, Scratch& scratch) const
{
  const Index count = volume(part);
  const bool inPlace = runLength(part, held) == count;
  std::byte* target = inPlace ? values + offsetOf(part, held) * elementSize_
                              : scratch.dense.reserve(count * elementSize_);
  const Id inFile = select(dataset_.place(), part, whole_);
  const Id inMemory = select(dataset_.place(), part, part);
  const auto readAsType = [&](hid_t memoryType, void* memory)
  {
    call(dataset_.place(), "cannot be read", H5Dread, dataset_.id(), memoryType, inMemory.get(),
      inFile.get(), H5P_DEFAULT, memory);
  };
  if (const StoredType& stored = dataset_.storedType(); stored.complexParts())
  {
    readAsType(stored.complexInMemory(dataset_.place()).get(), target);
  }
  else
  {
    stored.readNumbers(count, target, readAsType);
  }
  if (!inPlace)
  {
    copySlab(part, target, part, values, held, elementSize_);
  }
}

Buffer newBufferFor(const Place& source, Index count, Index elementSize)
{
  try
  {
    // VTK and HDF5 crash if one of their own small allocations fails, so some room must be left.
    constexpr Index room = 4 << 20;
    Buffer buffer(count, elementSize);
    const Buffer spare(buffer.size() >= room / 4 ? room : 0);
    return buffer;
  }
  catch (const std::bad_alloc&)
  {
    source.fail(text("needs ", divideRoundingUp(volume(Shape{count, elementSize}), 1 << 20),
      " MiB on one rank, which is more memory than is available; use more ranks or select less"));
  }
}

} // namespace simhdf::h5
