#include "Core/GridCoordinates.h"

#include "Library/Base/Threads.h"

namespace simhdf
{
namespace
{

/// `pointAt(i, j, k)` gives the coordinates, with indices counted from the first point.
template <class T, class PointAt>
ArrayPointer computedPoints(Index nx, Index ny, Index nz, const PointAt& pointAt)
{
  ArrayPointer array = newArray(valueTypeOf<T>(), nx * ny * nz, 3);
  T* xyz = valuesOf<T>(array);
  parallelForBlocks(
    {0, nx > 0 ? ny * nz : 0},
    [&](Range rows)
    {
      for (Index row = rows.begin; row < rows.end; ++row)
      {
        for (Index i = 0; i < nx; ++i)
        {
          const std::array<double, 3> point = pointAt(i, row % ny, row / ny);
          std::copy(point.begin(), point.end(), xyz + 3 * (row * nx + i));
        }
      }
    },
    divideRoundingUp(1 << 17, std::max<Index>(nx, 1)));
  return array;
}

} // namespace

ArrayPointer pointsOfImage(const Box& extent, const std::array<double, 3>& origin,
  const std::array<double, 3>& spacing, const std::array<double, 9>& direction)
{
  return computedPoints<double>(extent[0].size(), extent[1].size(), extent[2].size(),
    [&](Index i, Index j, Index k)
    {
      const double x = static_cast<double>(extent[0].begin + i) * spacing[0];
      const double y = static_cast<double>(extent[1].begin + j) * spacing[1];
      const double z = static_cast<double>(extent[2].begin + k) * spacing[2];
      const auto along = [&](std::size_t axis)
      {
        const double* row = &direction[3 * axis];
        return row[0] * x + row[1] * y + row[2] * z + origin[axis];
      };
      return std::array{along(0), along(1), along(2)};
    });
}

ArrayPointer pointsOfAxes(const std::array<std::vector<double>, 3>& axes, ValueType type)
{
  const auto sizeAlong = [&](std::size_t axis) { return static_cast<Index>(axes[axis].size()); };
  return withFloatType(type,
    [&](auto zero)
    {
      return computedPoints<decltype(zero)>(sizeAlong(0), sizeAlong(1), sizeAlong(2),
        [x = axes[0].data(), y = axes[1].data(), z = axes[2].data()](Index i, Index j, Index k) {
          return std::array{x[i], y[j], z[k]};
        });
    });
}

} // namespace simhdf
