#include "Readers/Common/BlockDealing.h"

#include <cmath>

namespace simhdf
{

std::vector<std::optional<Piece>> dealBlocks(const std::vector<Index>& sizes, const Piece& own)
{
  double total = 0;
  for (const Index size : sizes)
  {
    total += static_cast<double>(size + 1);
  }
  std::vector<std::optional<Piece>> pieces;
  double end = 0;
  for (const Index size : sizes)
  {
    const double begin =
      std::exchange(end, end + own.count * static_cast<double>(size + 1) / total);
    const int middle = std::min(static_cast<int>((begin + end) / 2), own.count - 1);
    const bool isLarge = end - begin > 1.25;
    const int first = isLarge ? static_cast<int>(std::lround(begin)) : middle;
    const int count = isLarge ? static_cast<int>(std::lround(end)) - first : 1;
    pieces.push_back(Range{first, first + count}.contains(own.index)
        ? std::optional(Piece{own.index - first, count, own.ghostLayers})
        : std::nullopt);
  }
  return pieces;
}

} // namespace simhdf
