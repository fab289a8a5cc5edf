/**
 * How a snapshot is shown, given its run and the user's options: in which coordinates, with which
 * ghost zones, and whether a full circle is closed.
 */
#pragma once

#include "Readers/Pencil/Run.h"
#include "Readers/Pencil/Snapshot.h"

namespace simhdf::pencil
{

struct ViewOptions
{
  /// Nothing to follow the run.
  std::optional<System> system;
  bool closeSeam = true;
  bool ghostZones = false;
};

/// A box whose values are those of `source`, a period away or in the same place.
struct Image
{
  Box target;
  Box source;

  /// Where a box near `target` lies, if it is moved as `target` is moved onto `source`.
  Box inSource(const Box& box) const { return box.relativeTo(target.relativeTo(source)); }
};

struct View
{
  View(const Snapshot& snapshot, const std::optional<Run>& run, const ViewOptions& options);

  /// Covers as much of `wanted` as `available` and the periodic axes allow.
  std::vector<Image> images(const Box& wanted, const Box& available) const;

  /// The system in which points and vectors are drawn.
  System shown;
  /// The system in which the run solved its equations, and so the one for derivatives.
  System physical;
  /// The points whose stored values are shown. Index 0 is the first interior point.
  Box stored;
  /// All the points that are shown: `stored`, and the plane that closes a circle.
  Box points;
  /// The cells that are not ghosts.
  Box trueCells;
  /// The length of each axis that repeats, or else 0.
  std::array<Index, 3> periods{};
};

} // namespace simhdf::pencil
