/**
 * Values as bytes, to send between the ranks of one job.
 *
 *   Bytes bytes = pack(steps);
 *   auto steps = unpack<std::vector<Step>>(bytes);
 *
 * It takes trivially copyable types, strings, vectors, arrays, and structs that list their members:
 *
 *   struct Step { std::string path; double time; auto members() { return std::tie(path, time); } };
 */
#pragma once

#include <array>
#include <cstring>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

namespace simhdf
{

using Bytes = std::vector<char>;

namespace packing
{

template <class T>
inline constexpr bool isSequence = false;
template <class T>
inline constexpr bool isSequence<std::vector<T>> = true;
template <>
inline constexpr bool isSequence<std::string> = true;

template <class T>
inline constexpr bool isArray = false;
template <class T, std::size_t Size>
inline constexpr bool isArray<std::array<T, Size>> = true;

/// Calls `move(memory, size)` for each plain part of `value`. It serves both directions: a length
/// that `move` has overwritten resizes its sequence.
template <class T, class Move>
void walk(T& value, const Move& move)
{
  if constexpr (std::is_trivially_copyable_v<T>)
  {
    move(&value, sizeof value);
  }
  else if constexpr (isSequence<T>)
  {
    std::size_t length = value.size();
    move(&length, sizeof length);
    if (length != value.size())
    {
      value.resize(length);
    }
    if constexpr (!std::is_trivially_copyable_v<typename T::value_type>)
    {
      for (auto& element : value)
      {
        walk(element, move);
      }
    }
    else if (length > 0)
    {
      move(value.data(), length * sizeof(typename T::value_type));
    }
  }
  else if constexpr (isArray<T>)
  {
    std::apply([&](auto&... elements) { (walk(elements, move), ...); }, value);
  }
  else
  {
    std::apply([&](auto&... members) { (walk(members, move), ...); }, value.members());
  }
}

} // namespace packing

template <class T>
Bytes pack(const T& value)
{
  // Packing changes nothing, but shares its walk with unpacking.
  T& source = const_cast<T&>(value);
  std::size_t total = 0;
  packing::walk(source, [&](const void*, std::size_t size) { total += size; });
  Bytes bytes(total);
  char* next = bytes.data();
  packing::walk(source,
    [&](const void* part, std::size_t size)
    {
      std::memcpy(next, part, size);
      next += size;
    });
  return bytes;
}

template <class T>
T unpack(const Bytes& bytes)
{
  T value{};
  const char* next = bytes.data();
  packing::walk(value,
    [&](void* part, std::size_t size)
    {
      std::memcpy(part, next, size);
      next += size;
    });
  return value;
}

} // namespace simhdf
