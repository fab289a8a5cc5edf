/**
 * Snapshots and particles in HDF5 files.
 *
 *   Pencil's own      a dataset for each variable in the group `data`, with or without ghosts
 *   chunked-indexed   one dataset `data`, with `tags` and `ghost`
 *   particles         a dataset for each property in the group `part`
 */
#pragma once

#include "Readers/Common/InputFile.h"
#include "Readers/Pencil/Components.h"
#include "Readers/Pencil/Snapshot.h"

namespace simhdf::pencil
{

/// Without the solver's own marks, a file counts only if it `liesInRun` or is named as if it did.
bool isHdf5Snapshot(const h5::Group& root, bool liesInRun);

/// For Pencil's other files, the error says what they lack.
Snapshot describeHdf5Snapshot(const InputFile& file, const Run& run);

/// The arguments must outlive the result.
Source openHdf5Snapshot(const InputFile& file, const Snapshot& snapshot);

} // namespace simhdf::pencil
