/**
 * Works out from one binary file how a snapshot is stored, and checks each rank's file against
 * that.
 */
#pragma once

#include "Readers/Pencil/Binary/BinaryRun.h"

namespace simhdf::pencil
{

struct SnapshotRecords
{
  Record values;
  /// The time; and then, except with io_collect_xy, the coordinates, the spacings and perhaps
  /// deltay.
  Record time;
};

struct StoredSnapshot
{
  RankFiles files;
  /// The number of the file that was looked at, and its records.
  std::size_t file = 0;
  SnapshotRecords records;
};

/// Throws if the file is no snapshot of this run.
StoredSnapshot inspectSnapshot(const RecordFile& file, const Run& run, const BinaryRun& binary);

/// What the file with this number stores of each variable.
Box storedBox(const RankFiles& files, std::size_t number, Index ghosts);

/// Throws unless the file with this number has the records and the time that `snapshot` needs.
SnapshotRecords checkedRecords(
  const RecordFile& file, std::size_t number, const Snapshot& snapshot);

/// The coordinates in the record of the time.
Axes axesOf(
  const RecordFile& file, const Record& time, std::size_t number, const Snapshot& snapshot);

} // namespace simhdf::pencil
