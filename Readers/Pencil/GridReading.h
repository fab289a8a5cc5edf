/**
 * Reads one piece of a snapshot, or of a slice, into an image, a rectilinear or a structured grid.
 */
#pragma once

#include "Readers/Common/DerivedArrays.h"
#include "Readers/Common/GridPlacement.h"
#include "Readers/Pencil/Components.h"
#include "Readers/Pencil/View.h"

namespace simhdf::pencil
{

/// The points that are shown, in the indices of VOI: from 0, even with ghost zones.
Box shownGrid(const View& view);

/// Where the points come from, in a few words for the user.
std::string describePoints(const Snapshot& snapshot, const View& view);

/// Nothing if the grid is curved. If all its axes are even, they come as origins and spacings.
std::optional<GridAxes> straightAxes(const Snapshot& snapshot, const View& view);

/// The arrays that can be derived from the stored ones. Pencil's own have no formula yet.
DerivedArrays derivedOffers(const Snapshot& snapshot);

struct GridSource
{
  const Snapshot& snapshot;
  const Run& run;
  const View& view;
  Source source;
  /// For a slice: the name of its plane, and where it lies in the whole grid. Nothing is derived
  /// for a slice.
  std::string block{};
  std::array<Index, 3> corner{};
};

void readGrid(const StepRequest& step, const GridSource& grid, vtkDataSet* output);

} // namespace simhdf::pencil
