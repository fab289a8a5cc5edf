/**
 * Descriptions of arrays in the caller's memory. They copy nothing.
 *
 *   simhdf::pointData("velocity", u, 3, withHalo, owned)       // a box of a grid
 *   simhdf::pointData("velocity", u, 3, pointCount)            // a part of an unstructured grid
 *   simhdf::fieldData("energy", &energy, 1)
 */
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace simhdf
{

/// Inclusive bounds: x low, x high, y low, y high, z low, z high. It is empty where high < low.
/// A cell has the index of its lowest corner.
using Extent = std::array<std::int64_t, 6>;

inline constexpr Extent emptyExtent{0, -1, 0, -1, 0, -1};

struct NumberType
{
  int bytes = sizeof(double);
  bool isFloat = true;
  bool isSigned = true;

  template <class T>
  static constexpr NumberType of()
  {
    static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8, "arrays hold numbers of 8 to 64 bits");
    return {sizeof(T), std::is_floating_point_v<T>, std::is_signed_v<T>};
  }
};

/// A part of an array in the caller's memory. Components vary fastest, then x, y and z.
struct Block
{
  const void* values = nullptr;
  /// The points or cells that `values` holds.
  Extent held = emptyExtent;
  /// The part to write, which is how a halo is left out. All of `held` by default.
  std::optional<Extent> taken = std::nullopt;
};

/// One rank's share of the coordinates, or of a point or cell array.
struct GridArray
{
  enum class Kind : std::uint8_t
  {
    Points,
    PointData,
    CellData
  };

  Kind kind = Kind::PointData;
  std::string name;
  NumberType type;
  int components = 1;
  /// Any number of them.
  std::vector<Block> blocks;
  std::vector<std::string> componentNames = {};
  /// The active attributes that it is: Scalars, Vectors, Normals, Tensors, GlobalIds, ...
  std::vector<std::string> attributes = {};
  /// Makes it hold for all steps even if it is given inside one.
  bool isStatic = false;
  /// A name for SimHDF's reader to show in place of `name`.
  std::string label = {};
};

/// The tuples of one part of an unstructured grid.
struct Rows
{
  const void* values = nullptr;
  std::int64_t count = 0;
};

/// The same as a GridArray, for an unstructured grid.
struct MeshArray
{
  using Kind = GridArray::Kind;

  Kind kind = Kind::PointData;
  std::string name;
  NumberType type;
  int components = 1;
  /// One for each of this rank's parts, of which a solver usually has one.
  std::vector<Rows> parts;
  std::vector<std::string> componentNames = {};
  std::vector<std::string> attributes = {};
  bool isStatic = false;
  std::string label = {};
};

/// An array that belongs to no point or cell. Rank 0's values count.
struct FieldArray
{
  std::string name;
  /// Nothing for text, whose values are std::string and have one component.
  std::optional<NumberType> type;
  const void* values = nullptr;
  std::int64_t tuples = 0;
  int components = 1;
  std::vector<std::string> componentNames = {};
  bool isStatic = false;
  std::string label = {};
};

template <class T>
GridArray points(const T* xyz, const Extent& held, const std::optional<Extent>& taken = {})
{
  return {GridArray::Kind::Points, "", NumberType::of<T>(), 3, {{xyz, held, taken}}};
}

template <class T>
GridArray pointData(const std::string& name, const T* values, int components, const Extent& held,
  const std::optional<Extent>& taken = {})
{
  return {
    GridArray::Kind::PointData, name, NumberType::of<T>(), components, {{values, held, taken}}};
}

template <class T>
GridArray cellData(const std::string& name, const T* values, int components, const Extent& held,
  const std::optional<Extent>& taken = {})
{
  return {
    GridArray::Kind::CellData, name, NumberType::of<T>(), components, {{values, held, taken}}};
}

template <class T>
MeshArray points(const T* xyz, std::int64_t count)
{
  return {MeshArray::Kind::Points, "", NumberType::of<T>(), 3, {{xyz, count}}};
}

template <class T>
MeshArray pointData(const std::string& name, const T* values, int components, std::int64_t count)
{
  return {MeshArray::Kind::PointData, name, NumberType::of<T>(), components, {{values, count}}};
}

template <class T>
MeshArray cellData(const std::string& name, const T* values, int components, std::int64_t count)
{
  return {MeshArray::Kind::CellData, name, NumberType::of<T>(), components, {{values, count}}};
}

template <class T>
FieldArray fieldData(
  const std::string& name, const T* values, std::int64_t tuples, int components = 1)
{
  if constexpr (std::is_same_v<T, std::string>)
  {
    return {name, std::nullopt, values, tuples, components};
  }
  else
  {
    return {name, NumberType::of<T>(), values, tuples, components};
  }
}

} // namespace simhdf
