/**
 * Finds the rows of an array that are shown: those of each writer rank, without its halos and
 * without a plane that the next rank stores too.
 *
 *   const StoredRows rows(root, array, { haloLayers, true });
 *   ArrayPointer values = readArray(rows.within(box, 3), components);
 */
#pragma once

#include "Library/Hdf5/RowReader.h"
#include "Readers/H5c/Partition.h"
#include "Readers/H5cPartition/StoredArray.h"

namespace simhdf::h5c
{

/// What is dropped from each writer rank's rows. Plain datasets and values of ranks lose nothing.
struct Trimming
{
  Index haloLayers = 0;
  bool sharedPlanes = false;

  Shape shapeOf(const StoredArray& array) const;
};

class StoredRows
{
public:
  StoredRows(const h5::Group& root, const StoredArray& array, Trimming trimming);

  const h5::Dataset& dataset() const { return data_; }

  /// The first `axes` axes of the array are those of `box`, with x last.
  h5::RowReader within(const StridedBox& box, std::size_t axes) const;

  /// The same for each component of an array that has those first.
  std::vector<h5::RowReader> componentsWithin(const StridedBox& box, std::size_t axes) const;

  /// The writer rank of every `stride`th of these rows.
  std::vector<std::int32_t> writersOf(Range rows, Index stride) const;

  /// Sets the array's gapBetweenRanks and stepWithinRanks from a few of its points.
  void measureSeams(StoredArray& array, bool hasComponents) const;

private:
  h5::Dataset data_;
  /// For each writer rank.
  std::vector<Range> kept_;
};

} // namespace simhdf::h5c
