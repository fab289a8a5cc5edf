/**
 * A slab as the dataspace selection that H5Dread and H5Dwrite take.
 *
 *   h5::Id inFile = h5::select(dataset.place(), part, wholeSlab(dataset.shape()));
 *   h5::Id inMemory = h5::select(dataset.place(), part, slabThatTheBufferHolds);
 */
#pragma once

#include "Library/Base/Slab.h"
#include "Library/Hdf5/Id.h"

namespace simhdf::h5
{

/// A dataspace of `whole`'s shape, with `part` selected. `part` may be empty.
Id select(const Place& place, const Slab& part, const Slab& whole);

/// The first index of `slab`, as the calls on single chunks take it.
std::vector<hsize_t> cornerOf(const Slab& slab);

} // namespace simhdf::h5
