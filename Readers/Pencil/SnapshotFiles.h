/**
 * Describes and opens snapshots and particle files, whichever of Pencil's formats they have.
 */
#pragma once

#include "Readers/Common/FileNames.h"
#include "Readers/Pencil/Components.h"
#include "Readers/Pencil/Run/RunCache.h"
#include "Readers/Pencil/Snapshot.h"

namespace simhdf::pencil
{

bool isSnapshotFile(const InputFile& file);

/// Whether its name and place are those of a snapshot, whatever state it or its run is in.
bool isNamedAsSnapshot(const std::string& file);

/// Throws if the file cannot be read, or Pencil is still writing it.
Snapshot describeSnapshot(const InputFile& file, const Run& run, RunCache& cache);

/// Adds what only reading needs, and is too slow to find for every file of a series.
Snapshot preparedForReading(const InputFile& file, Snapshot snapshot);

/// The arguments must outlive the result.
Source openSnapshot(const InputFile& file, const Snapshot& snapshot);

/// Of the files of several ranks for one snapshot, keeps the first.
Paths oneFileForEachSnapshot(const Paths& files);

} // namespace simhdf::pencil
