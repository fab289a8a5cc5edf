/**
 * The datasets of arrays with the layouts Rows and Whole, whose snapshots follow one another along
 * the first axis.
 *
 * Uncompressed rows go on in the last snapshot's last chunk. Compressed ones begin a new chunk,
 * since a stored chunk must not change. Rows that were never written read as NaN or 0, and take no
 * space if they fill a chunk.
 */
#pragma once

#include "Library/Write/Share.h"
#include "Library/Write/Target.h"

namespace simhdf::writing
{

/// Makes sure that the array has a dataset that can take `rows` more rows of that type, which
/// come in that many parts.
void prepareRows(
  const Target& target, std::optional<ValueType> type, Index rows, Index parts, Index components);

/// The first row that a new snapshot can have. Rows that are to stay unwritten need a new chunk:
/// a killed writer may have left values in the last one.
Index firstFreeRow(const Target& target, bool staysUnwritten);

/// Lengthens the dataset to hold `rows`, for the ranks to fill.
Placement placeRows(const Target& target, Range rows);

/// Lengthens the dataset by unwritten rows, up to `end` at least.
void addUnwrittenRows(const Target& target, Index end);
void lengthen(const Target& target, Index rows);

/// Writes a snapshot with the layout Whole at `entry`.
void writeWhole(const Target& target, const vtkhdf::Entry& entry, std::optional<ValueType> type,
  const Bytes& values);

/// Makes `entry` the dataset's first rows, and for the layout Whole its only ones. That is where
/// VTK's reader looks in a file of one step.
void moveToFront(const Target& target, const vtkhdf::Entry& entry);

} // namespace simhdf::writing
