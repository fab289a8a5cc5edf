#include "Library/Base/Box.h"

#include "Library/Base/Error.h"

#include <limits>

namespace simhdf
{
namespace
{

template <class RangeOfAxis>
Box boxOf(const RangeOfAxis& rangeOfAxis)
{
  return {{rangeOfAxis(0), rangeOfAxis(1), rangeOfAxis(2)}};
}

/// Moves the upper end of every axis along which `grid` has more than one point.
Box withEndsMoved(const Box& box, const Box& grid, Index step)
{
  if (box.empty())
  {
    return {};
  }
  return boxOf(
    [&](std::size_t axis) -> Range {
      return {box[axis].begin, box[axis].end + (grid[axis].size() > 1 ? step : 0)};
    });
}

} // namespace

Box Box::fromExtent(const int* extent)
{
  return boxOf(
    [&](std::size_t axis) -> Range {
      return {extent[2 * axis], Index{extent[2 * axis + 1]} + 1};
    });
}

Box Box::ofSize(Index nx, Index ny, Index nz)
{
  return {{{{0, nx}, {0, ny}, {0, nz}}}};
}

std::array<int, 6> Box::extent() const
{
  std::array<int, 6> bounds{0, -1, 0, -1, 0, -1};
  if (empty())
  {
    return bounds;
  }
  if (!fitsExtent())
  {
    throw Error(text("the grid ", toString(*this), " has an axis that does not fit 32 bits"));
  }
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    bounds[2 * axis] = static_cast<int>(axes[axis].begin);
    bounds[2 * axis + 1] = static_cast<int>(axes[axis].end - 1);
  }
  return bounds;
}

bool Box::fitsExtent() const
{
  constexpr Range allowed{std::numeric_limits<int>::min(), std::numeric_limits<int>::max()};
  return std::all_of(axes.begin(), axes.end(),
    [&](Range axis) { return allowed.contains(axis) && axis.size() <= allowed.end; });
}

Index Box::volume() const
{
  Index product = 0;
  const bool overflows = __builtin_mul_overflow(axes[0].size(), axes[1].size(), &product) ||
    __builtin_mul_overflow(product, axes[2].size(), &product);
  return overflows && !empty() ? std::numeric_limits<Index>::max() : empty() ? 0 : product;
}

bool Box::contains(const Box& other) const
{
  return other.empty() || intersection(*this, other) == other;
}

Box Box::grown(Index layers) const
{
  if (empty())
  {
    return {};
  }
  return boxOf(
    [&](std::size_t axis) -> Range {
      return {axes[axis].begin - layers, axes[axis].end + layers};
    });
}

Box Box::relativeTo(const Box& origin) const
{
  return boxOf([&](std::size_t axis) { return axes[axis].shifted(-origin[axis].begin); });
}

Box intersection(const Box& a, const Box& b)
{
  return boxOf([&](std::size_t axis) { return intersection(a[axis], b[axis]); });
}

Box boundingBox(const Box& a, const Box& b)
{
  if (a.empty() || b.empty())
  {
    return a.empty() ? b : a;
  }
  return boxOf(
    [&](std::size_t axis) -> Range {
      return {std::min(a[axis].begin, b[axis].begin), std::max(a[axis].end, b[axis].end)};
    });
}

Box cellsOf(const Box& points, const Box& grid)
{
  return withEndsMoved(points, grid, -1);
}

Box pointsOf(const Box& cells, const Box& grid)
{
  return withEndsMoved(cells, grid, 1);
}

std::string toString(const Box& box)
{
  const auto bounds = [&](std::size_t axis)
  { return text(box[axis].begin, "..", box[axis].end - 1); };
  return text('[', bounds(0), ", ", bounds(1), ", ", bounds(2), ']');
}

} // namespace simhdf
