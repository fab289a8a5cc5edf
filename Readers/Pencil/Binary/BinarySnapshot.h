/**
 * Snapshots in Fortran binary files.
 *
 *   io_dist              a file for each rank: a record of values, then one of time and coordinates
 *   io_collect, io_mpi2  one file: bare values, then the same second record
 *   io_collect_xy        a file for each layer of ranks: values, then a record of the time
 *
 * Each is known by its content, since a run's parameters describe only its latest files.
 */
#pragma once

#include "Readers/Pencil/Components.h"
#include "Readers/Pencil/Run/RunCache.h"
#include "Readers/Pencil/Snapshot.h"

namespace simhdf::pencil
{

/// `input` is any rank's. As a rule no other is opened.
Snapshot describeBinarySnapshot(const InputFile& input, const Run& run, RunCache& cache);

/// The arguments must outlive the result.
Source openBinarySnapshot(const InputFile& input, const Snapshot& snapshot);

} // namespace simhdf::pencil
