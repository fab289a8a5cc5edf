/**
 * Moves a slab of a dataset into memory, on threads, by the fastest way that its storage allows.
 *
 *   h5::SlabReader reader(dataset);
 *   reader.read(rowsOf(dataset.shape(), { 10, 20 }), values);
 *
 * Values arrive as the dataset's `type()`. Any thread may read, and several at once.
 */
#pragma once

#include "Library/Base/Buffer.h"
#include "Library/Base/StridedSlab.h"
#include "Library/Hdf5/Storage.h"

namespace simhdf::h5
{

class SlabReader
{
public:
  /// Throws unless the dataset holds numbers. A complex one is read as two values.
  explicit SlabReader(Dataset dataset);

  const Dataset& dataset() const { return dataset_; }
  ValueType type() const { return type_; }
  /// 2 for complex numbers, and else 1.
  Index valuesPerElement() const { return elementSize_ / sizeOf(type_); }

  /// Fills `values`, which then holds `slab`.
  void read(const Slab& slab, void* values) const { read(slab, values, slab); }

  /// Fills the part `slab` of a buffer that holds `held`.
  void read(const Slab& slab, void* values, const Slab& held) const;

  /// The same, for real numbers in a buffer of any `type`.
  void readAs(ValueType type, const Slab& slab, void* values, const Slab& held) const;

  /// Fills `values`, which then holds `wanted`. Rows and chunks without any of it are not read.
  void readStrided(const StridedSlab& wanted, void* values) const;

  /// Reads cost the least when they start and end at multiples of this along `axis`.
  Index grain(std::size_t axis) const { return storage_.wholeChunks ? storage_.chunk[axis] : 1; }

  /// How many slices of `sliceBytes` along `axis` make a tile: a multiple of the grain.
  Index slicesPerTile(std::size_t axis, Index sliceBytes) const;

private:
  struct Scratch;

  void requireWithinDataset(const Slab& slab) const;
  /// Visits tiles on threads. A tile's size counts only the elements of `part`.
  void forEachTile(
    const StridedSlab& part, const std::function<void(const Slab&, Scratch&)>& visit) const;
  /// `wanted`, with the stride 1 along each axis whose gaps are cheaper to read than to skip.
  StridedSlab withShortGapsFilled(StridedSlab wanted) const;
  /// Reads `fetched` as far as it lies in `part`, and copies from it what is `wanted`.
  void readStridedDirectly(Index address, const Slab& stored, const Slab& part,
    const StridedSlab& fetched, StridedSlab wanted, std::byte* values, Scratch& scratch) const;
  void readTile(const Slab& tile, std::byte* values, const Slab& held, Scratch& scratch) const;
  void readChunk(const Slab& chunk, const Slab& part, std::byte* values, const Slab& held,
    Scratch& scratch) const;
  /// Reads from the bytes at `address`, which hold `stored`.
  void readDirectly(Index address, const Slab& stored, const Slab& part, std::byte* values,
    const Slab& held, Scratch& scratch) const;
  /// False if the chunk is not stored in the way that its dataset declares.
  bool decodeChunk(const Slab& chunk, std::byte* values, Scratch& scratch) const;
  void readThroughLibrary(
    const Slab& part, std::byte* values, const Slab& held, Scratch& scratch) const;

  Dataset dataset_;
  ValueType type_;
  Index elementSize_;
  Slab whole_;
  Storage storage_;
};

/// Memory for what is read from `source`. If there is too little, the Error names it.
Buffer newBufferFor(const Place& source, Index count, Index elementSize);

} // namespace simhdf::h5
