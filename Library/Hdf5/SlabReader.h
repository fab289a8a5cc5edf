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
#include "Library/Hdf5/Storage.h"

namespace simhdf::h5
{

class SlabReader
{
public:
  /// Throws unless the dataset holds numbers.
  explicit SlabReader(Dataset dataset);

  const Dataset& dataset() const { return dataset_; }
  ValueType type() const { return type_; }

  /// Fills `values`, which then holds `slab`.
  void read(const Slab& slab, void* values) const { read(slab, values, slab); }

  /// Fills the part `slab` of a buffer that holds `held`.
  void read(const Slab& slab, void* values, const Slab& held) const;

  /// The same, for a buffer of any `type`.
  void readAs(ValueType type, const Slab& slab, void* values, const Slab& held) const;

  /// Reads cost the least when they start and end at multiples of this along `axis`.
  Index grain(std::size_t axis) const { return storage_.wholeChunks ? storage_.chunk[axis] : 1; }

  /// How many slices of `sliceBytes` along `axis` make a tile: a multiple of the grain.
  Index slicesPerTile(std::size_t axis, Index sliceBytes) const;

private:
  struct Scratch;

  std::vector<Slab> tiles(const Slab& slab) const;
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
  Index valueSize_;
  Slab whole_;
  Storage storage_;
};

/// Memory for what is read from `source`. If there is too little, the Error names it.
Buffer newBufferFor(const Place& source, Index count, Index elementSize);

} // namespace simhdf::h5
