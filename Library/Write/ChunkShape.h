/**
 * Chooses the shape of an array's chunks.
 *
 * A grid's chunk has one writer, so chunks follow the ranks' boxes as far as they can, and few
 * values need to change ranks. An uncompressed chunk takes its whole space even where it reaches
 * past the grid, so along each axis the chunks are as good as even, however uneven the boxes are.
 */
#pragma once

#include "Library/Write/Share.h"

namespace simhdf::writing
{

/// How many tuples a tile may have, if chunks are to stay within `largestChunk` bytes.
Index mostTuplesInTile(const vtkhdf::Array& array, int compressionLevel, Index largestChunk);

/// The tile at the lowest corner of `whole`. It has at most `mostTuples`, or else one.
Box firstTile(const Box& whole, const std::vector<Claim>& claims, Index mostTuples);

/// The rows of a tile, in a dataset whose snapshots have about `rows` rows.
Index rowsInTile(Index rows, Index mostTuples);

} // namespace simhdf::writing
