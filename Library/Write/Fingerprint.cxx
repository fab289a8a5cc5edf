#include "Library/Write/Fingerprint.h"

#include "Library/Base/Threads.h"

#include <cstring>
#include <mutex>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace simhdf::region
{
namespace
{

using Sums = std::array<std::uint64_t, 2>;

/// A word's key is the product of one for its place in a segment, and one for the segment.
constexpr Index segmentLength = 1024;

/// SplitMix64.
constexpr std::uint64_t scrambled(std::uint64_t value)
{
  value = (value + 1) * 0x9e3779b97f4a7c15U;
  value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31U);
}

/// Each sum has one key to spare, for the vector loop's shifted load.
constexpr auto wordKeys = []
{
  std::array<std::array<std::uint32_t, segmentLength + 1>, 2> keys{};
  std::uint64_t seed = 0;
  for (auto& ofSum : keys)
  {
    for (std::uint32_t& key : ofSum)
    {
      key = static_cast<std::uint32_t>(scrambled(--seed)) | 1U;
    }
  }
  return keys;
}();

template <class Word>
Sums keyedSums(const std::byte* words, Index firstKey, Index count)
{
  Sums sums{};
  for (Index i = 0; i < count; ++i)
  {
    Word word = 0;
    std::memcpy(&word, words + i * sizeof word, sizeof word);
    sums[0] += std::uint64_t{word} * wordKeys[0][firstKey + i];
    sums[1] += std::uint64_t{word} * wordKeys[1][firstKey + i];
  }
  return sums;
}

#ifdef __x86_64__
/// The same sums at the speed of memory, which compilers do not reach on their own.
__attribute__((target("avx2"))) Sums keyedSumsByVector(
  const std::byte* words, Index firstKey, Index count)
{
  constexpr Index width = 8;
  constexpr Index wordSize = 4;
  const Index whole = count / width * width;
  __m256i totals[2] = {};
  for (Index i = 0; i < whole; i += width)
  {
    const __m256i even = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(words + i * wordSize));
    const __m256i odd = _mm256_srli_epi64(even, 32);
    for (int sum = 0; sum < 2; ++sum)
    {
      const std::uint32_t* keys = &wordKeys[sum][firstKey + i];
      totals[sum] = _mm256_add_epi64(totals[sum],
        _mm256_add_epi64(
          _mm256_mul_epu32(even, _mm256_loadu_si256(reinterpret_cast<const __m256i*>(keys))),
          _mm256_mul_epu32(odd, _mm256_loadu_si256(reinterpret_cast<const __m256i*>(keys + 1)))));
    }
  }
  Sums sums = keyedSums<std::uint32_t>(words + whole * wordSize, firstKey + whole, count - whole);
  for (int sum = 0; sum < 2; ++sum)
  {
    for (int lane = 0; lane < 4; ++lane)
    {
      sums[sum] += static_cast<std::uint64_t>(totals[sum][lane]);
    }
  }
  return sums;
}
#endif

template <class Word>
Sums fastestKeyedSums(const std::byte* words, Index firstKey, Index count)
{
#ifdef __x86_64__
  if (sizeof(Word) == 4 && __builtin_cpu_supports("avx2"))
  {
    return keyedSumsByVector(words, firstKey, count);
  }
#endif
  return keyedSums<Word>(words, firstKey, count);
}

} // namespace

template <class Word>
void Fingerprint::add(const std::byte* words, Index position, Index count)
{
  words_ += count;
  for (const Index end = position + count; position < end;)
  {
    const Index firstKey = position % segmentLength;
    const Index length = std::min(end - position, segmentLength - firstKey);
    const Sums sums = fastestKeyedSums<Word>(words, firstKey, length);
    const std::uint64_t segment = position / segmentLength;
    sums_[0] += sums[0] * (scrambled(2 * segment) | 1U);
    sums_[1] += sums[1] * (scrambled(2 * segment + 1) | 1U);
    position += length;
    words += length * sizeof(Word);
  }
}

Fingerprint Fingerprint::of(
  const Piece& piece, const Box& whole, ValueType type, int components, bool onThreads)
{
  const Index wordSize = std::min<Index>(sizeOf(type), 4);
  const Index tupleWords = components * sizeOf(type) / wordSize;
  const auto addRun = wordSize == 4 ? &Fingerprint::add<std::uint32_t>
    : wordSize == 2                 ? &Fingerprint::add<std::uint16_t>
                                    : &Fingerprint::add<std::uint8_t>;

  const Box& taken = piece.taken;
  const std::size_t slowest = taken[2].size() > 1 ? 2 : taken[1].size() > 1 ? 1 : 0;
  const Index layerWords = taken.volume() / taken[slowest].size() * tupleWords;
  constexpr Index taskWords = Index{1} << 19;
  Fingerprint total;
  std::mutex mutex;
  parallelForBlocks(
    taken[slowest],
    [&](Range layers)
    {
      Box part = taken;
      part[slowest] = layers;
      Fingerprint own;
      forEachRun(part.slab(), piece.held.slab(), whole.slab(),
        [&](Index inBuffer, Index inArray, Index tuples)
        {
          (own.*addRun)(piece.values + inBuffer * tupleWords * wordSize, inArray * tupleWords,
            tuples * tupleWords);
        });
      const std::lock_guard lock(mutex);
      total += own;
    },
    onThreads ? divideRoundingUp(taskWords, layerWords) : taken[slowest].size());
  return total;
}

Fingerprint Fingerprint::ofBytes(const void* bytes, Index size)
{
  Fingerprint fingerprint;
  fingerprint.add<std::uint8_t>(static_cast<const std::byte*>(bytes), 0, size);
  return fingerprint;
}

Fingerprint& Fingerprint::operator+=(const Fingerprint& other)
{
  sums_[0] += other.sums_[0];
  sums_[1] += other.sums_[1];
  words_ += other.words_;
  return *this;
}

vtkhdf::Digest Fingerprint::digest() const
{
  // The count tells a hole from a run of zeros.
  return {sums_[0] + scrambled(words_), sums_[1] == 0 ? 1 : sums_[1]};
}

} // namespace simhdf::region
