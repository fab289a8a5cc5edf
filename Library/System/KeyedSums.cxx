#include "Library/System/KeyedSums.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace simhdf::os
{

#ifdef __x86_64__
namespace
{

__attribute__((target("avx2"))) Sums keyedSumsByVector(
  const std::byte* words, const Keys& keys, std::int64_t count)
{
  constexpr std::int64_t width = 8;
  constexpr std::int64_t wordSize = 4;
  constexpr std::int64_t bytesAhead = 1024;
  const std::int64_t whole = count / width * width;
  __m256i totals[2] = {};
  for (std::int64_t i = 0; i < whole; i += width)
  {
    __builtin_prefetch(words + i * wordSize + bytesAhead);
    const __m256i even = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(words + i * wordSize));
    const __m256i odd = _mm256_srli_epi64(even, 32);
    for (int sum = 0; sum < 2; ++sum)
    {
      const std::uint32_t* next = keys[sum] + i;
      totals[sum] = _mm256_add_epi64(totals[sum],
        _mm256_add_epi64(
          _mm256_mul_epu32(even, _mm256_loadu_si256(reinterpret_cast<const __m256i*>(next))),
          _mm256_mul_epu32(odd, _mm256_loadu_si256(reinterpret_cast<const __m256i*>(next + 1)))));
    }
  }
  Sums sums = plainKeyedSums<std::uint32_t>(
    words + whole * wordSize, {keys[0] + whole, keys[1] + whole}, count - whole);
  for (int sum = 0; sum < 2; ++sum)
  {
    for (int lane = 0; lane < 4; ++lane)
    {
      sums[sum] += static_cast<std::uint64_t>(totals[sum][lane]);
    }
  }
  return sums;
}

} // namespace
#endif

Sums keyedSums(const std::byte* words, const Keys& keys, std::int64_t count)
{
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2"))
  {
    return keyedSumsByVector(words, keys, count);
  }
#endif
  return plainKeyedSums<std::uint32_t>(words, keys, count);
}

} // namespace simhdf::os
