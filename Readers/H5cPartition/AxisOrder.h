/**
 * The order in which a file stores the axes of a grid. VTK needs x fastest, and then y.
 *
 *   ArrayPointer values = order.forVtk(read(order.asStored(box)), box);
 */
#pragma once

#include "Core/Arrays.h"
#include "Library/Base/StridedSlab.h"

namespace simhdf::h5c
{

struct AxisOrder
{
  /// Which of x, y and z changes along each stored axis, fastest first.
  std::array<std::size_t, 3> directions{0, 1, 2};

  bool isThatOfVtk() const { return std::is_sorted(directions.begin(), directions.end()); }

  /// `box` is along x, y and z, and the result along the stored axes.
  StridedBox asStored(const StridedBox& box) const;

  /// `stored` has the tuples of `box` in this order.
  ArrayPointer forVtk(ArrayPointer stored, const StridedBox& box) const;
};

} // namespace simhdf::h5c
