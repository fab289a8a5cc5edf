#include "Library/Write/ChunkShape.h"

namespace simhdf::writing
{
namespace
{

/// Whether tiles of that length cover the axis with at most 1.1% to spare.
bool fitsWell(Index axisLength, Index tileLength)
{
  return (divideRoundingUp(axisLength, tileLength) * tileLength - axisLength) * 90 <= axisLength;
}

/// The length that divides the axis into `parts`, or into as few less as fit well.
Index lengthOfParts(Index axisLength, Index parts)
{
  Index length = divideRoundingUp(axisLength, parts);
  while (!fitsWell(axisLength, length))
  {
    length = divideRoundingUp(axisLength, --parts);
  }
  return length;
}

/// The longest length up to `limit` that fits well.
Index lengthWithin(Index axisLength, Index limit)
{
  Index length = divideRoundingUp(axisLength, divideRoundingUp(axisLength, limit));
  while (!fitsWell(axisLength, length))
  {
    --length;
  }
  return length;
}

} // namespace

Index mostTuplesInTile(const vtkhdf::Array& array, int compressionLevel, Index largestChunk)
{
  // A compressed tile has a chunk for each component, and chunks of 1 MiB compress well enough.
  const int components = array.form.components;
  const Index bytes =
    compressionLevel == 0 ? largestChunk : largestChunk / 4 * std::min(components, 4);
  return std::max<Index>(bytes / (components * sizeOf(array.type.value())), 1);
}

Index rowsInTile(Index rows, Index mostTuples)
{
  const Index wanted = std::max<Index>(rows, 256);
  return divideRoundingUp(wanted, divideRoundingUp(wanted, mostTuples));
}

Box firstTile(const Box& whole, const std::vector<Claim>& claims, Index mostTuples)
{
  Shape lengths(3);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const Index axisLength = whole[axis].size();
    Index longest = claims.empty() ? axisLength : 1;
    for (const Claim& claim : claims)
    {
      longest = std::max(longest, claim.box[axis].size());
    }
    lengths[axis] = lengthOfParts(axisLength, (axisLength + longest / 2) / longest);
  }

  // Small chunks cost more in their index than they save in messages.
  const Index fewestTuples = mostTuples / 32;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const Index axisLength = whole[axis].size();
    while (volume(lengths) < fewestTuples && lengths[axis] < axisLength)
    {
      lengths[axis] = lengthOfParts(axisLength, divideRoundingUp(axisLength, lengths[axis]) / 2);
    }
  }

  // Cutting the slowest axis first keeps rows whole.
  Box tile = whole;
  for (std::size_t axis = 3; axis-- > 0;)
  {
    if (volume(lengths) > mostTuples)
    {
      lengths[axis] = 1;
      lengths[axis] =
        lengthWithin(whole[axis].size(), std::max<Index>(mostTuples / volume(lengths), 1));
    }
    tile[axis].end = tile[axis].begin + lengths[axis];
  }
  return tile;
}

} // namespace simhdf::writing
