#include "Library/Base/DisjointBoxes.h"

#include <iterator>
#include <tuple>
#include <utility>

namespace simhdf
{
namespace
{

constexpr std::size_t mostBoxesInLeaf = 24;

bool overlap(const Box& a, const Box& b)
{
  const auto along = [&](std::size_t axis)
  { return a[axis].begin < b[axis].end && b[axis].begin < a[axis].end; };
  return along(0) && along(1) && along(2);
}

Index middleOf(Range range)
{
  return range.begin + range.size() / 2;
}

} // namespace

void DisjointBoxes::findLeaves(std::size_t node, const Box& box)
{
  if (!overlap(nodes_[node].region, box))
  {
    return;
  }
  if (const std::size_t halves = nodes_[node].halves; halves != 0)
  {
    findLeaves(halves, box);
    findLeaves(halves + 1, box);
    return;
  }
  leaves_.push_back(node);
}

/// Halves the region along the axis that cuts the fewest boxes.
void DisjointBoxes::split(std::size_t node)
{
  const Box region = nodes_[node].region;
  const std::vector<std::size_t> members = std::exchange(nodes_[node].boxes, {});
  const auto costOf = [&](std::size_t axis)
  {
    const Index middle = middleOf(region[axis]);
    const auto isCut = [&](std::size_t box)
    { return boxes_[box][axis].begin < middle && middle < boxes_[box][axis].end; };
    return std::tuple(region[axis].size() < 2, std::count_if(members.begin(), members.end(), isCut),
      -region[axis].size());
  };
  const std::size_t axis = std::min<std::size_t>(
    {0, 1, 2}, [&](std::size_t a, std::size_t b) { return costOf(a) < costOf(b); });

  nodes_[node].halves = nodes_.size();
  const Index middle = middleOf(region[axis]);
  for (const Range side : {Range{region[axis].begin, middle}, Range{middle, region[axis].end}})
  {
    Node& half = nodes_.emplace_back(Node{region});
    half.region[axis] = side;
    std::copy_if(members.begin(), members.end(), std::back_inserter(half.boxes),
      [&](std::size_t box) { return overlap(boxes_[box], half.region); });
  }
}

std::optional<std::size_t> DisjointBoxes::add(const Box& box)
{
  leaves_.clear();
  findLeaves(0, box);
  for (const std::size_t leaf : leaves_)
  {
    for (const std::size_t other : nodes_[leaf].boxes)
    {
      if (overlap(box, boxes_[other]))
      {
        return other;
      }
    }
  }
  boxes_.push_back(box);
  for (const std::size_t leaf : leaves_)
  {
    nodes_[leaf].boxes.push_back(boxes_.size() - 1);
    if (nodes_[leaf].boxes.size() > mostBoxesInLeaf)
    {
      split(leaf);
    }
  }
  return std::nullopt;
}

} // namespace simhdf
