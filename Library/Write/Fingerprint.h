/**
 * A fingerprint of an array's values, to which each rank adds its share, in any order.
 *
 *   Fingerprint mine = Fingerprint::of(share, whole, rank, true);
 *   total += mine;
 *   vtkhdf::Digest digest = total.digest();
 *
 * It is the sum of all 32-bit words, each times a pseudo-random key for its position in the array,
 * twice over with separate keys. A change of one word always shows, and any other accidental change
 * goes unnoticed with a chance of about 2^-62. That of a grid's array does not depend on how the
 * grid was divided; that of rows does, as their meaning does. Digests are stored, so a change to
 * the method needs a new vtkhdf::formatVersion.
 */
#pragma once

#include "Library/Write/Share.h"

namespace simhdf::writing
{

/// SplitMix64: spreads any change of `value` over all bits.
constexpr std::uint64_t scrambled(std::uint64_t value)
{
  value = (value + 1) * 0x9e3779b97f4a7c15U;
  value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31U);
}

class Fingerprint
{
public:
  /// Of the share's sources. `whole` is all the points or cells of a grid.
  static Fingerprint of(const Share& share, const Box& whole, int rank, bool onThreads);
  static Fingerprint ofBytes(const void* bytes, Index size);
  /// Of the place of a box alone. The sum over the boxes that were given tells where the holes are.
  static Fingerprint ofPlace(const Box& box);

  Fingerprint& operator+=(const Fingerprint& other);

  /// Never all zeros, which mark an absent array.
  vtkhdf::Digest digest() const;

private:
  template <class Word>
  void add(const std::byte* words, Index position, Index count, std::uint64_t salt);
  void addPart(
    const Source& source, const Box& part, const Box& whole, int components, std::uint64_t salt);

  std::array<std::uint64_t, 2> sums_{};
  Index words_ = 0;
};

} // namespace simhdf::writing
