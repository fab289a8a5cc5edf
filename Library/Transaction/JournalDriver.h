/**
 * The HDF5 file driver that passes every access to a Journal.
 *
 *   h5::Id driver = h5::registerJournalDriver(place);
 *   h5::Id access = h5::accessThrough(driver, journal);
 *   H5Fopen(name, H5F_ACC_RDWR, access.get());
 */
#pragma once

#include "Library/Hdf5/Id.h"
#include "Library/Transaction/Journal.h"

namespace simhdf::h5
{

/// The driver must outlive the file: HDF5 lets go of it just before it calls its `close`.
Id registerJournalDriver(const Place& place);

/// A file access list. `journal` must live until the file is open; the file then shares it.
Id accessThrough(const Id& driver, const std::shared_ptr<Journal>& journal);

} // namespace simhdf::h5
