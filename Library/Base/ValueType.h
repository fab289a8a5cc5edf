/**
 * The numeric types that arrays can have, and the step from such a value to a C++ type:
 *
 *   withType(type, [&](auto zero) { using T = decltype(zero); ... });
 */
#pragma once

#include "Library/Base/Range.h"

#include <cstdint>
#include <type_traits>

namespace simhdf
{

enum class ValueType : std::uint8_t
{
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Float32,
  Float64
};

constexpr bool isFloat(ValueType type)
{
  return type == ValueType::Float32 || type == ValueType::Float64;
}

/// The narrowest integer type of at least `bytes` bytes, or the widest.
constexpr ValueType integerType(std::size_t bytes, bool isSigned)
{
  if (bytes <= 1)
  {
    return isSigned ? ValueType::Int8 : ValueType::UInt8;
  }
  if (bytes <= 2)
  {
    return isSigned ? ValueType::Int16 : ValueType::UInt16;
  }
  if (bytes <= 4)
  {
    return isSigned ? ValueType::Int32 : ValueType::UInt32;
  }
  return isSigned ? ValueType::Int64 : ValueType::UInt64;
}

template <class T>
constexpr ValueType valueTypeOf()
{
  static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8, "arrays hold numbers of up to 64 bits");
  if constexpr (std::is_floating_point_v<T>)
  {
    return sizeof(T) == 4 ? ValueType::Float32 : ValueType::Float64;
  }
  return integerType(sizeof(T), std::is_signed_v<T>);
}

/// Calls `function` with a zero of the C++ type that `type` stands for.
template <class Function>
auto withType(ValueType type, const Function& function)
{
  switch (type)
  {
    case ValueType::Int8:
      return function(std::int8_t{});
    case ValueType::UInt8:
      return function(std::uint8_t{});
    case ValueType::Int16:
      return function(std::int16_t{});
    case ValueType::UInt16:
      return function(std::uint16_t{});
    case ValueType::Int32:
      return function(std::int32_t{});
    case ValueType::UInt32:
      return function(std::uint32_t{});
    case ValueType::Int64:
      return function(std::int64_t{});
    case ValueType::UInt64:
      return function(std::uint64_t{});
    case ValueType::Float32:
      return function(float{});
    case ValueType::Float64:
      break;
  }
  return function(double{});
}

/// The same, for a `type` that is known to be a float.
template <class Function>
auto withFloatType(ValueType type, const Function& function)
{
  return type == ValueType::Float32 ? function(float{}) : function(double{});
}

inline Index sizeOf(ValueType type)
{
  return withType(type, [](auto zero) { return Index{sizeof zero}; });
}

/// Casts `count` values.
void convertValues(const void* source, ValueType from, void* target, ValueType to, Index count);

/// NumPy's name for the type, for messages.
inline const char* nameOf(ValueType type)
{
  constexpr const char* names[] = {
    "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64", "float32", "float64"};
  return names[static_cast<int>(type)];
}

} // namespace simhdf
