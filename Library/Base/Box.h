/**
 * A box of points or cells in a structured grid, as half-open ranges along x, y and z.
 *
 *   Box points = Box::fromExtent(grid->GetExtent());
 *   Box cells = cellsOf(points, wholeGrid);
 *   Slab inFile = cells.slab();                        // z, y, x
 *
 * A cell has the index of its lowest corner. An axis with one point has one layer of cells.
 */
#pragma once

#include "Library/Base/Slab.h"

#include <array>
#include <string>

namespace simhdf
{

struct Box
{
  std::array<Range, 3> axes;

  /// From VTK's inclusive bounds: x low, x high, y low, y high, z low, z high.
  static Box fromExtent(const int* extent);
  static Box ofSize(Index nx, Index ny, Index nz);

  /// VTK's inclusive bounds. Throws if one does not fit 32 bits.
  std::array<int, 6> extent() const;
  bool fitsExtent() const;
  Slab slab() const { return {axes[2], axes[1], axes[0]}; }

  Range& operator[](std::size_t axis) { return axes[axis]; }
  const Range& operator[](std::size_t axis) const { return axes[axis]; }

  bool empty() const { return axes[0].empty() || axes[1].empty() || axes[2].empty(); }
  /// It stops at the largest Index, as a slab's does.
  Index volume() const;
  bool contains(const Box& other) const;

  /// The position of a point in a buffer that holds this box, x fastest.
  Index offsetOf(Index i, Index j, Index k) const
  {
    return ((k - axes[2].begin) * axes[1].size() + j - axes[1].begin) * axes[0].size() + i -
      axes[0].begin;
  }

  Box grown(Index layers) const;
  /// The same box, counted from `origin`'s lowest corner.
  Box relativeTo(const Box& origin) const;

  bool operator==(const Box& other) const { return axes == other.axes; }
  bool operator!=(const Box& other) const { return !(*this == other); }
};

Box intersection(const Box& a, const Box& b);

/// The smallest box that holds both. Empty boxes count for nothing.
Box boundingBox(const Box& a, const Box& b);

/// The cells between `points`, a part of the point box `grid`.
Box cellsOf(const Box& points, const Box& grid);

/// The corners of `cells`, a part of the cells of the point box `grid`.
Box pointsOf(const Box& cells, const Box& grid);

/// `[0..3, 0..2, 5..5]`, with inclusive bounds, for messages.
std::string toString(const Box& box);

} // namespace simhdf
