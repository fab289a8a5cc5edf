/**
 * The HDF5 file driver that passes every access to a Journal.
 *
 *   h5::Id access = h5::accessThrough(journal);
 *   H5Fopen(name, H5F_ACC_RDWR, access.get());
 */
#pragma once

#include "Library/Hdf5/Id.h"
#include "Library/Transaction/Journal.h"

namespace simhdf::h5
{

/// A file access list. `journal` must live until the file is open; the file then shares it.
Id accessThrough(const std::shared_ptr<Journal>& journal);

} // namespace simhdf::h5
