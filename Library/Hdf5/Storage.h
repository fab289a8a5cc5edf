/**
 * How a dataset's bytes lie in its file, as far as that decides the fastest way to read them.
 */
#pragma once

#include "Library/Hdf5/Objects.h"

namespace simhdf::h5
{

/// A tile stays in a core's cache while it is worked on, and is worth a system call.
inline constexpr Index tileBytes = Index{512} << 10;

/// Whether the values lie one after another in the dataset's own file, and have been written.
bool hasAddress(const Dataset& dataset);

struct Storage
{
  enum class Access : std::uint8_t
  {
    /// Native values, one after another from `address` in the file behind `descriptor`.
    Contiguous,
    /// Native values in large unfiltered chunks, each read from its place behind `descriptor`.
    ChunksInPlace,
    /// Native values in chunks that are fetched whole, and may be shuffled and deflated.
    WholeChunks,
    /// Anything else, which H5Dread does well or alone can do.
    Library
  };

  /// Throws if the dataset needs a filter that this HDF5 lacks.
  explicit Storage(const Dataset& dataset);

  bool isDirect() const { return access == Access::Contiguous || access == Access::ChunksInPlace; }

  /// For ChunksInPlace. Negative for a chunk that was never written.
  Index addressOf(const Dataset& dataset, const Slab& oneChunk) const;
  /// Whether one walk over all chunks is worth its cost for a read of that size.
  bool paysToListChunks(Index bytes) const;
  /// Takes that walk, after which the access is ChunksInPlace, and no address needs HDF5.
  void listChunks(const Dataset& dataset);

  Access access = Access::Library;
  int descriptor = -1;
  Index address = 0;
  /// Empty unless the dataset is chunked.
  Shape chunk;
  /// Whether reading part of a chunk costs as much as reading all of it.
  bool wholeChunks = false;
  bool shuffled = false;
  bool deflated = false;

private:
  void describeChunks(const Dataset& dataset, const Id& creation);

  /// How many chunks there are, if they could be listed and read in place.
  Index listableChunks_ = 0;
  std::vector<Index> chunkAddresses_;
};

} // namespace simhdf::h5
