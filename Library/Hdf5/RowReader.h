/**
 * Reads chosen rows of a dataset, one after another, on threads.
 *
 *   h5::RowReader reader(dataset, { { 0, 100 }, { 250, 260 } });
 *   reader.read(values);                                               // 110 rows
 *   reader.scan([&](Range positions, const std::byte* values) { ... }); // while they are in cache
 *
 * Rows that lie close together are read in one piece. Memory beyond the result is a tile a thread.
 */
#pragma once

#include "Library/Hdf5/SlabReader.h"

namespace simhdf::h5
{

class RowReader
{
public:
  /// `positions` counts the chosen rows from 0.
  using Visit = std::function<void(Range positions, const std::byte* values)>;

  /// `section` limits the axes after the first; those that it leaves out are read whole. `stride`
  /// is for the first axes, as far as it goes, and starts anew in each run.
  RowReader(
    const Dataset& dataset, std::vector<Range> runs, const Slab& section = {}, Shape stride = {});

  const Place& place() const { return reader_.dataset().place(); }
  ValueType type() const { return reader_.type(); }
  bool isComplex() const { return reader_.valuesPerElement() == 2; }
  Index valuesPerRow() const { return rowValues_; }
  Index valueCount() const { return rowCount_ * rowValues_; }

  void read(std::byte* values) const;

  /// Visits all the rows in tiles, on threads and in no order.
  void scan(const Visit& visit) const;

  /// Whether `values` are those that `read` would give. It stops at a difference.
  bool matches(const std::byte* values) const;

private:
  struct Tile;

  std::vector<Tile> tiles() const;
  std::vector<Tile> stridedTiles() const;
  StridedSlab slabOf(Range rows) const;
  void forEachTile(const std::function<void(const Tile&, Buffer& scratch)>& visit) const;
  const std::byte* readPacked(const Tile& tile, Buffer& scratch) const;

  SlabReader reader_;
  std::vector<Range> runs_;
  StridedSlab section_;
  Index rowCount_ = 0;
  Index rowValues_ = 0;
  Index rowBytes_ = 0;
};

} // namespace simhdf::h5
