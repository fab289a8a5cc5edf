/**
 * A fingerprint of an array's values that does not depend on how they were divided into pieces.
 *
 *   Fingerprint mine = Fingerprint::of(piece, whole, type, components, true);
 *   total += mine;                                    // over all pieces and ranks, in any order
 *   vtkhdf::Digest digest = total.digest();
 *
 * It is the sum of all 32-bit words, each times a pseudo-random key for its position in the array,
 * twice over with separate keys. A change of one word always shows, and any other accidental change
 * goes unnoticed with a chance of about 2^-62. Digests are stored, so a change to the method needs
 * a new vtkhdf::formatVersion.
 */
#pragma once

#include "Library/Vtkhdf/Contents.h"
#include "Library/Write/Piece.h"

namespace simhdf::region
{

class Fingerprint
{
public:
  static Fingerprint of(
    const Piece& piece, const Box& whole, ValueType type, int components, bool onThreads);
  static Fingerprint ofBytes(const void* bytes, Index size);

  Fingerprint& operator+=(const Fingerprint& other);

  /// Never all zeros, which mark an absent array.
  vtkhdf::Digest digest() const;

private:
  template <class Word>
  void add(const std::byte* words, Index position, Index count);

  std::array<std::uint64_t, 2> sums_{};
  Index words_ = 0;
};

} // namespace simhdf::region
