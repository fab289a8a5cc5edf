/**
 * Reads the values of a variable, or takes a curl, at some of a snapshot's points.
 *
 *   const GridValues values(snapshot, view, source, piece.pointsInFile());
 *   ArrayPointer velocity = values.stored(*snapshot.find("uu"));
 *
 * It works tile by tile on threads, and joins and turns each tile's components while they are in
 * the cache. So it needs little memory beside its result.
 */
#pragma once

#include "Core/Arrays.h"
#include "Library/Base/StridedSlab.h"
#include "Readers/Pencil/Components.h"
#include "Readers/Pencil/Derived/CurlRules.h"

namespace simhdf::pencil
{

class GridValues
{
public:
  /// In `wanted`, index 0 is the first interior point. The other arguments must outlive it.
  GridValues(
    const Snapshot& snapshot, const View& view, const Source& source, const StridedBox& wanted);

  ArrayPointer stored(const Variable& variable) const;

  /// It is NaN in ghost zones, except where they repeat the interior.
  ArrayPointer curl(const CurlRules& rules) const;

private:
  struct Tile
  {
    /// Where the values are stored.
    StridedBox source;
    /// Their positions in the result.
    Box target;
  };

  /// Covers the wanted points that lie in `available`, or a period away, with tiles of about
  /// `size`.
  std::vector<Tile> tiles(const Box& available, const Components& components,
    std::array<Index, 3> size, Index margin) const;
  std::vector<Tile> storedTiles(const Components& components, Index tupleBytes) const;
  ArrayPointer scalar(const Components& component) const;

  /// `makeRows(Real{})` gives each thread an object with `load` and `row`, as Curl has. It
  /// goes through all planes of a tile for `stripRows` rows at a time, or for all if that is 0.
  template <class MakeRows>
  void join(const std::vector<Tile>& tiles, Index stripRows, vtkDataArray* array,
    const MakeRows& makeRows) const;

  const Snapshot& snapshot_;
  const View& view_;
  const Source& source_;
  StridedBox wanted_;
  /// All the positions in the result.
  Box result_;
};

} // namespace simhdf::pencil
