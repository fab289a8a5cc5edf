/**
 * Chooses the shape of an array's chunks.
 *
 * A chunk has one writer, so chunks follow the ranks' blocks as far as they can, and few values
 * need to change ranks. An uncompressed chunk takes its whole space even where it reaches past the
 * grid, so along each axis the chunks are as good as even, however uneven the blocks are.
 */
#pragma once

#include "Library/Write/Piece.h"

namespace simhdf::region
{

/// The tile at the lowest corner of `whole`. It has at most `mostTuples`, or else one.
Box firstTile(const Box& whole, const std::vector<Claim>& claims, Index mostTuples);

} // namespace simhdf::region
