/**
 * HDF5's shuffle and deflate filters, outside HDF5, so that they can run on many threads.
 *
 *   shuffle(values, shuffled, count, sizeof(double));
 *   Bytes stream = compress(shuffled, count * sizeof(double), level);
 *
 * The streams are standard zlib, whichever of ISA-L, libdeflate and zlib the build uses.
 */
#pragma once

#include "Library/Base/Packing.h"
#include "Library/Base/Range.h"

namespace simhdf::deflate
{

/// Puts the first bytes of all `count` elements first, then the second bytes, and so on.
void shuffle(const void* elements, void* shuffled, Index count, Index elementSize);
void unshuffle(const void* shuffled, void* elements, Index count, Index elementSize);

/// `level` runs from 1, the fastest, to 9. `size` is below 4 GiB, as an HDF5 chunk is.
Bytes compress(const void* data, Index size, int level);

/// False unless the stream is sound and holds exactly `size` bytes.
[[nodiscard]] bool expand(const void* stream, Index streamSize, void* data, Index size);

} // namespace simhdf::deflate
