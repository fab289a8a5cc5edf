/**
 * Particles in Fortran binary files.
 *
 *   io_dist   a file for each rank, with records of the count, the ids, the properties and the
 * time; a rank without particles has only the first and the last io_mpi2   one file with the same,
 * as bare bytes
 */
#pragma once

#include "Readers/Pencil/Components.h"
#include "Readers/Pencil/Run/RunCache.h"
#include "Readers/Pencil/Snapshot.h"

namespace simhdf::pencil
{

/// From one rank's file. The result has no particles until `countParticles` has seen all files.
Snapshot describeBinaryParticles(const InputFile& input, const Run& run, RunCache& cache);

/// Throws one Error for all files that are missing, damaged or from another time.
void countParticles(const InputFile& input, Snapshot& snapshot);

/// The arguments must outlive the result.
Source openBinaryParticles(const InputFile& input, const Snapshot& snapshot);

} // namespace simhdf::pencil
