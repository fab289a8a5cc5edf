#pragma once

#include "Library/Base/Box.h"

#include <algorithm>
#include <random>

namespace simhdf
{

inline Box randomBoxWithin(const Box& outer, std::mt19937& random)
{
  Box box;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    std::uniform_int_distribution<Index> index(outer[axis].begin, outer[axis].end - 1);
    const auto [low, high] = std::minmax({index(random), index(random)});
    box[axis] = {low, high + 1};
  }
  return box;
}

} // namespace simhdf
