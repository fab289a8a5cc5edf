/**
 * How a snapshot is shown, given its run and the user's options: in which coordinates, as points or
 * cells, with which ghost zones, and whether a full circle is closed.
 */
#pragma once

#include "Readers/Pencil/Snapshot.h"

namespace simhdf::pencil
{

struct ViewOptions
{
  /// Nothing to follow the run.
  std::optional<System> system;
  bool closeSeam = true;
  bool ghostZones = false;
  bool asCells = false;
  bool localBasis = false;
};

/// A box whose values are stored at `source`: in the same place, or one period away.
struct WrappedBox
{
  Box target;
  Box source;

  /// Moves a box as `target` is moved onto `source`.
  Box inSource(const Box& box) const { return box.relativeTo(target.relativeTo(source)); }
};

/// In all boxes, index 0 is the first interior point, or the lower corner of its cell.
struct View
{
  View(const Snapshot& snapshot, const Run& run, const ViewOptions& options);

  /// Covers as much of `wanted` as `available` and the periodic axes allow.
  std::vector<WrappedBox> wrap(const Box& wanted, const Box& available) const;

  /// The coordinates of all `points` along an axis, in the run's own system.
  std::vector<double> pointsAlong(std::size_t axis, const Snapshot& snapshot) const;

  /// The system in which points are drawn.
  System shown;
  /// The system from whose local directions vectors are turned; Cartesian if they are not.
  System turnedFrom;
  /// The system in which the run solved its equations, and so the one for derivatives.
  System physical;
  /// Each stored value is that of a cell, and the points are the cells' corners.
  bool asCells;
  /// The stored values that are shown.
  Box stored;
  /// All the points that are shown.
  Box points;
  /// The points and cells that are not ghosts or copies.
  Box truePoints;
  Box trueCells;
  /// The length of each axis that repeats, or else 0.
  std::array<Index, 3> periods{};
  /// The axes whose end points lie half a step inside the box.
  std::array<bool, 3> isCentred{};
  /// The azimuth, if its last plane of points closes a full circle.
  std::optional<std::size_t> closedAxis;
};

} // namespace simhdf::pencil
