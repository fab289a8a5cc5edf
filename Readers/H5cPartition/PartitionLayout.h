/**
 * Decides, from shapes alone, what a file's partition groups are: points or a grid, which group has
 * the coordinates, and whether each other group belongs to the points, the cells or the ranks.
 *
 *   const PartitionLayout layout(file, selection, options);
 *   for (const GroupSummary* group : layout.selected()) { switch (layout.requireFit(*group)) ... }
 *
 * docs/partition-reader.md gives the rules.
 */
#pragma once

#include "Library/Base/Box.h"
#include "Readers/H5cPartition/PartitionFile.h"

namespace simhdf::h5c
{

struct LayoutOptions
{
  /// The axes besides components: 1 for points, 2 or 3 for a grid, 0 to decide from the shapes.
  std::size_t axes = 0;
  /// "Auto", "None" or a group.
  std::string coordinates = "Auto";
  Index haloLayers = 0;
};

enum class Fit : std::uint8_t
{
  None,
  Coordinates,
  Points,
  Cells,
  Ranks
};

class PartitionLayout
{
public:
  using Groups = std::vector<const GroupSummary*>;

  /// Damaged groups play no part. Throws if the shapes leave the layout open.
  PartitionLayout(const PartitionFile& file, const Selection& selection, LayoutOptions options);

  const Groups& selected() const { return selected_; }
  /// Null if the points are placed by origin and spacing.
  const GroupSummary* coordinates() const { return coordinates_; }
  /// The group that sets the shape. Null if there is nothing but per-rank values.
  const GroupSummary* leader() const { return leader_; }

  /// Slowest axis first, without halos.
  const Shape& points() const { return points_; }
  bool isGrid() const { return points_.size() > 1 && options_.axes != 1; }
  /// The points as a box: the last axis is x.
  Box box() const;

  Fit fitOf(const GroupSummary& group) const;
  /// Throws for a damaged group, and for one that does not fit.
  Fit requireFit(const GroupSummary& group) const;

private:
  Shape withoutHalos(const GroupSummary& group) const;
  std::size_t axesOf(const GroupSummary& group) const;
  Groups coordinateCandidates() const;
  void follow(const GroupSummary* leader, std::size_t axes);
  void followCoordinates(const GroupSummary& group);
  void followLargest();
  [[noreturn]] void fail(const GroupSummary& group, const std::string& cause) const;

  const PartitionFile& file_;
  LayoutOptions options_;
  Groups selected_;
  const GroupSummary* coordinates_ = nullptr;
  const GroupSummary* leader_ = nullptr;
  Shape points_;
  /// The shapes in the file, whole and without their last axis, as evidence for each other.
  std::set<Shape> shapes_;
  std::set<Shape> shapesLessLast_;
};

/// Whether `group` has the shape of coordinates: up to three axes, then up to three components.
bool couldBeCoordinates(const GroupSummary& group);

} // namespace simhdf::h5c
