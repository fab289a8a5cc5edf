/**
 * The groups `grid` and `settings`, which Pencil's HDF5 snapshots and its grid.h5 have alike.
 */
#pragma once

#include "Library/Base/Box.h"
#include "Library/Hdf5/Objects.h"
#include "Readers/Pencil/Axis.h"

namespace simhdf::pencil
{

struct GridSizes
{
  Box interior;
  Index ghosts = 0;
};

/// Throws if the numbers in `settings` disagree.
GridSizes sizesIn(const h5::Group& settings);

/// The datasets in `grid` may be with or without ghosts. Without a group, coordinates are indices.
Axes axesIn(const std::optional<h5::Group>& grid, const Box& interior);

/// Whether a file has both groups, and they describe one grid. A run that downsamples overwrites
/// its grid.h5 with a mixture of two.
bool hasSoundGrid(const h5::Group& root);

} // namespace simhdf::pencil
