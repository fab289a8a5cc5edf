/**
 * Descriptions of meshes in the caller's memory, other than their points. They copy nothing.
 *
 *   simhdf::Cells cells{pointCount, types.data(), cellCount, offsets, connectivity};
 *   simhdf::axes(x, y, z)
 *   simhdf::ImageGeometry{{0, 0, 0}, {dx, dy, dz}}
 */
#pragma once

#include <simhdf/Arrays.h>

namespace simhdf
{

/// Integers of 32 or 64 bits.
struct Ids
{
  const void* values = nullptr;
  std::int64_t count = 0;
  int bytes = sizeof(std::int64_t);

  Ids() = default;

  template <class T>
  Ids(const T* first, std::int64_t size)
    : values(first)
    , count(size)
    , bytes(sizeof(T))
  {
    static_assert(std::is_integral_v<T> && sizeof(T) >= 4, "ids have 32 or 64 bits");
  }

  template <class T>
  Ids(const std::vector<T>& all)
    : Ids(all.data(), static_cast<std::int64_t>(all.size()))
  {
  }
};

/// The cells of one part of an unstructured grid. Point numbers count within the part.
struct Cells
{
  std::int64_t pointCount = 0;
  /// VTK's code for each cell's type.
  const std::uint8_t* types = nullptr;
  std::int64_t count = 0;
  /// Cell n has the points in `connectivity` from `offsets[n]` up to `offsets[n + 1]`.
  Ids offsets = {};
  Ids connectivity = {};

  /// For polyhedra, whose `connectivity` lists their distinct points: each cell's face numbers,
  /// which other cells have none of, and each face's points.
  Ids cellFaceOffsets = {};
  Ids cellFaces = {};
  Ids faceOffsets = {};
  Ids faceConnectivity = {};

  /// What all numbers and offsets count from: 0, or 1 as in Fortran.
  int firstId = 0;
};

/// The coordinates of a rectilinear grid along x, y and z. Rank 0 gives them whole.
struct Axes
{
  NumberType type;
  std::array<Rows, 3> values;
};

template <class T>
Axes axes(const std::vector<T>& x, const std::vector<T>& y, const std::vector<T>& z)
{
  const auto rowsOf = [](const std::vector<T>& axis) {
    return Rows{axis.data(), static_cast<std::int64_t>(axis.size())};
  };
  return {NumberType::of<T>(), {rowsOf(x), rowsOf(y), rowsOf(z)}};
}

/// Index (i, j, k) of an image lies at origin + direction * (spacing * (i, j, k)).
struct ImageGeometry
{
  std::array<double, 3> origin{0, 0, 0};
  std::array<double, 3> spacing{1, 1, 1};
  /// By rows, so each column is an axis.
  std::array<double, 9> direction{1, 0, 0, 0, 1, 0, 0, 0, 1};
};

} // namespace simhdf
