/**
 * Half-open ranges of rows or indices, and their even division:
 *
 *   Range mine = share({ 0, cellCount }, rank, rankCount);
 */
#pragma once

#include <algorithm>
#include <cstdint>

namespace simhdf
{

using Index = std::int64_t;

struct Range
{
  Index begin = 0;
  Index end = 0;

  bool empty() const { return end <= begin; }
  Index size() const { return empty() ? 0 : end - begin; }
  bool contains(Index index) const { return begin <= index && index < end; }
  bool contains(Range other) const
  {
    return other.empty() || (begin <= other.begin && other.end <= end);
  }
  Range shifted(Index offset) const { return {begin + offset, end + offset}; }

  bool operator==(Range other) const { return begin == other.begin && end == other.end; }
  bool operator!=(Range other) const { return !(*this == other); }
};

inline Range intersection(Range a, Range b)
{
  const Index begin = std::max(a.begin, b.begin);
  return {begin, std::max(begin, std::min(a.end, b.end))};
}

/// Part `part` of `parts` consecutive ones. Sizes differ by one at most, and larger parts come
/// first.
inline Range share(Range whole, Index part, Index parts)
{
  const auto start = [&](Index i)
  { return whole.begin + whole.size() / parts * i + std::min(i, whole.size() % parts); };
  return {start(part), start(part + 1)};
}

inline Index divideRoundingUp(Index count, Index divisor)
{
  return count / divisor + (count % divisor == 0 ? 0 : 1);
}

} // namespace simhdf
