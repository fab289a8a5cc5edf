/**
 * How a dataset's bytes lie in its file, as far as that decides the fastest way to read them.
 */
#pragma once

#include "Core/Hdf5/Objects.h"

namespace simhdf::h5
{

struct Storage
{
  enum class Access : std::uint8_t
  {
    /// Native values, one after another from `address` in the file behind `descriptor`.
    Direct,
    /// Native values in chunks that are best taken whole: shuffled, deflated, or in short runs.
    StoredChunks,
    /// Anything else, which H5Dread does well or alone can do.
    Library
  };

  /// Throws if the dataset needs a filter that this HDF5 lacks.
  explicit Storage(const Dataset& dataset);

  Access access = Access::Library;
  int descriptor = -1;
  Index address = 0;
  /// Empty unless reading part of a chunk costs as much as reading all of it.
  Shape chunk;
  bool shuffled = false;
  bool deflated = false;
};

} // namespace simhdf::h5
