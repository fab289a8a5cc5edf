/**
 * A set of boxes that do not overlap. Adding one costs the logarithm of their number.
 *
 *   if (const auto earlier = boxes.add(box)) { ... it overlaps boxes[*earlier] ... }
 */
#pragma once

#include "Library/Base/Box.h"

#include <optional>

namespace simhdf
{

class DisjointBoxes
{
public:
  /// All boxes will lie within `whole`.
  explicit DisjointBoxes(const Box& whole)
    : nodes_{{whole}}
  {
  }

  /// Adds a box that is not empty, or else gives the number of one that it overlaps.
  std::optional<std::size_t> add(const Box& box);

  const Box& operator[](std::size_t number) const { return boxes_[number]; }

private:
  /// A region of a k-d tree. A leaf lists the boxes that reach into it.
  struct Node
  {
    Box region;
    std::vector<std::size_t> boxes = {};
    /// The first of its two halves; 0 for a leaf.
    std::size_t halves = 0;
  };

  void findLeaves(std::size_t node, const Box& box);
  void split(std::size_t node);

  std::vector<Box> boxes_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> leaves_;
};

} // namespace simhdf
