/**
 * Every nth element of a slab along each axis, counted from its low corner.
 *
 *   StridedSlab wanted{ { { 0, 9 }, { 2, 5 } }, { 4, 1 } };      // rows 0, 4 and 8; shape (3, 3)
 *   copyStrided(wanted, source, sourceSlab, target, sizeof(double));
 *
 * A buffer "holds" a strided slab when it has just those elements, densely and in row-major order.
 */
#pragma once

#include "Library/Base/Box.h"

namespace simhdf
{

struct StridedSlab
{
  Slab bounds;
  /// At least 1 for each axis.
  Shape stride;

  /// How many elements it has along each axis.
  Shape shape() const;
  bool isDense() const;

  /// Its elements that lie in `slab`, as positions in a buffer that holds all of them.
  Slab positionsWithin(const Slab& slab) const;
  /// The elements at these positions, with bounds that end at the last one.
  StridedSlab at(const Slab& positions) const;
};

/// The same for points or cells of a grid, in the order x, y, z.
struct StridedBox
{
  Box bounds;
  std::array<Index, 3> stride{1, 1, 1};

  StridedSlab slab() const { return {bounds.slab(), {stride[2], stride[1], stride[0]}}; }
  Index count(std::size_t axis) const
  {
    return divideRoundingUp(bounds[axis].size(), stride[axis]);
  }
  Index volume() const { return simhdf::volume(slab().shape()); }
  /// The index along `axis` of its `n`th element.
  Index at(std::size_t axis, Index n) const { return bounds[axis].begin + n * stride[axis]; }
};

/// For messages and for keys of caches.
std::string toString(const StridedBox& box);

/// Visits `part` in order, in runs that are consecutive in a buffer that holds `whole`.
void forEachRun(const StridedSlab& part, const Slab& whole,
  const std::function<void(Index offset, Index length)>& visit);

/// Copies those elements of `wanted` that `source` has into `target`, which holds all of `wanted`.
void copyStrided(const StridedSlab& wanted, const void* source, const Slab& sourceSlab,
  void* target, Index elementSize);

} // namespace simhdf
