/**
 * Moves a slab of a dataset into memory, on threads, by the fastest way that its storage allows.
 *
 *   h5::SlabReader reader(dataset);
 *   ArrayPointer rows = reader.readArray(rowsOf(dataset.shape(), { 10, 20 }), 3);
 *
 * To transform values while they are in the cache, read tile by tile:
 *
 *   reader.forEachTile(slab, [&](const Slab& tile, const std::byte* values) { ... });
 *
 * Values arrive as the dataset's `type()`. Any thread may read, and several at once.
 */
#pragma once

#include "Core/Arrays.h"
#include "Core/Hdf5/Storage.h"

namespace simhdf::h5
{

class SlabReader
{
public:
  using Visit = std::function<void(const Slab& tile, const std::byte* values)>;

  /// Throws unless the dataset holds numbers.
  explicit SlabReader(Dataset dataset);

  const Dataset& dataset() const { return dataset_; }
  ValueType type() const { return type_; }

  /// Fills `values`, which then holds `slab`. `inspect` sees each tile of whole rows on arrival.
  void read(const Slab& slab, void* values, const Visit& inspect = {}) const;

  /// Fills the part `slab` of a buffer that holds `held`.
  void readInto(const Slab& slab, void* values, const Slab& held) const;

  ArrayPointer readArray(const Slab& slab, int components) const;

  /// An array with room for `tuples`, or an Error that names the dataset if memory is short.
  ArrayPointer newArray(Index tuples, int components) const;
  ArrayPointer newArray(Index tuples, int components, ValueType type) const;

  /// Visits `slab` in tiles of whole rows, on threads and in no order. `values` holds the tile.
  void forEachTile(const Slab& slab, const Visit& visit) const;

  /// Divides `slab` into parts that fit the cache, unless that would divide a chunk. Each is whole
  /// along the last `wholeAxes` axes, and is one run of a buffer that holds `slab`.
  std::vector<Slab> tiles(const Slab& slab, std::size_t wholeAxes = 0) const;

private:
  struct Scratch;

  void fill(const Slab& slab, std::byte* values, const Slab& held, const Visit& inspect) const;
  void readTile(const Slab& tile, std::byte* values, const Slab& held, Scratch& scratch) const;
  void readChunks(const Slab& part, std::byte* values, const Slab& held, Scratch& scratch) const;
  void readDirectly(const Slab& part, std::byte* values, const Slab& held) const;
  /// False if the chunk is not stored in the way that its dataset declares.
  bool readStoredChunk(const Slab& chunk, std::byte* values, Scratch& scratch) const;
  void readThroughLibrary(const Slab& part, std::byte* values, const Slab& held) const;

  Dataset dataset_;
  ValueType type_;
  Index valueSize_;
  Slab whole_;
  Storage storage_;
};

/// The error for an object whose `bytes` do not fit in memory.
[[noreturn]] void failForMemory(const Place& place, Index bytes);

} // namespace simhdf::h5
