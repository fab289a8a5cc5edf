/**
 * Shapes and rectangular parts of row-major arrays, in HDF5's order: the slowest axis comes first.
 *
 *   Slab rows = rowsOf({ 1000, 3 }, { 10, 20 });       // rows 10 to 19, all three columns
 *   copySlab(part, source, sourceSlab, target, targetSlab, sizeof(double));
 *
 * A buffer "holds" a slab when it has exactly the slab's elements, densely and in row-major order.
 */
#pragma once

#include "Library/Base/Range.h"

#include <functional>
#include <string>
#include <vector>

namespace simhdf
{

using Shape = std::vector<Index>;
using Slab = std::vector<Range>;

Slab wholeSlab(const Shape& shape);
Slab rowsOf(const Shape& shape, Range rows);
Shape shapeOf(const Slab& slab);
Slab intersection(const Slab& a, const Slab& b);
bool contains(const Slab& outer, const Slab& inner);

/// The product of the sizes. It stops at the largest Index, so that absurd sizes stay comparable.
Index volume(const Shape& shape);
Index volume(const Slab& slab);

/// `(4, 3)`, for messages.
std::string toString(const Shape& shape);

/// The position of `part`'s first element in a buffer that holds `whole`.
Index offsetOf(const Slab& part, const Slab& whole);

/// The number of consecutive elements that `part` has at a time in a buffer that holds `whole`.
Index runLength(const Slab& part, const Slab& whole);

/// Visits `part` in the longest runs that are consecutive both in `first` and in `second`, in
/// order.
void forEachRun(const Slab& part, const Slab& first, const Slab& second,
  const std::function<void(Index offsetInFirst, Index offsetInSecond, Index length)>& visit);

/// Copies `part` from a buffer that holds `sourceSlab` to one that holds `targetSlab`.
void copySlab(const Slab& part, const void* source, const Slab& sourceSlab, void* target,
  const Slab& targetSlab, Index elementSize);

/// The cells that `slab` touches in a lattice of cells of shape `cell`, in order and uncropped.
std::vector<Slab> latticeCells(const Slab& slab, const Shape& cell);

} // namespace simhdf
