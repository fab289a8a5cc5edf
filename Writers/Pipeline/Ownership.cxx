#include "Writers/Pipeline/Ownership.h"

namespace simhdf::pipeline
{
namespace
{

void subtract(std::vector<Box>& boxes, const Box& taken)
{
  std::vector<Box> rest;
  for (Box box : boxes)
  {
    const Box common = intersection(box, taken);
    if (common.empty())
    {
      rest.push_back(box);
      continue;
    }
    // Slowest axis first, which keeps rows whole.
    for (std::size_t axis = 3; axis-- > 0;)
    {
      for (const Range side :
        {Range{box[axis].begin, common[axis].begin}, Range{common[axis].end, box[axis].end}})
      {
        if (!side.empty())
        {
          rest.emplace_back(box)[axis] = side;
        }
      }
      box[axis] = common[axis];
    }
  }
  boxes = std::move(rest);
}

} // namespace

std::vector<Box> ownedBoxes(const std::vector<Holding>& pieces, std::size_t own)
{
  std::vector<Box> core{pieces[own].core};
  std::vector<Box> ghosts{pieces[own].held};
  for (std::size_t other = 0; other < pieces.size(); ++other)
  {
    subtract(ghosts, other < own ? pieces[other].held : pieces[other].core);
    if (other < own)
    {
      subtract(core, pieces[other].core);
    }
  }
  core.insert(core.end(), ghosts.begin(), ghosts.end());
  return core;
}

} // namespace simhdf::pipeline
