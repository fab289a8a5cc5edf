/**
 * Sums of words times keys, at the speed of memory, which compilers do not reach on their own.
 */
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace simhdf::os
{

using Sums = std::array<std::uint64_t, 2>;
/// Each sum's keys: one for each word, and one to spare.
using Keys = std::array<const std::uint32_t*, 2>;

template <class Word>
Sums plainKeyedSums(const std::byte* words, const Keys& keys, std::int64_t count)
{
  Sums sums{};
  for (std::int64_t i = 0; i < count; ++i)
  {
    Word word = 0;
    std::memcpy(&word, words + i * sizeof word, sizeof word);
    sums[0] += std::uint64_t{word} * keys[0][i];
    sums[1] += std::uint64_t{word} * keys[1][i];
  }
  return sums;
}

/// The same for words of 32 bits, with vector instructions where the processor has them.
Sums keyedSums(const std::byte* words, const Keys& keys, std::int64_t count);

} // namespace simhdf::os
