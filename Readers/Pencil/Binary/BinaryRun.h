/**
 * What all the binary files of a run share: the sizes in dim.dat, the places of the ranks, and the
 * grid in grid.dat.
 */
#pragma once

#include "Readers/Pencil/Run/Dimensions.h"
#include "Readers/Pencil/Run/RunCache.h"
#include "Readers/Pencil/Snapshot.h"

namespace simhdf::pencil
{

struct BinaryRun
{
  Dimensions whole;
  /// Without ranks if their places are not known.
  Decomposition decomposition;
  /// Nothing if there is no sound grid.dat.
  std::optional<Axes> axes;

  /// The decomposition. Throws, for `file`, if it is not known.
  const Decomposition& ranksFor(const std::string& file) const;
};

/// For a file in a run's `data`, or in a folder inside that. A downsampled snapshot has a grid of
/// its own.
std::shared_ptr<const BinaryRun> binaryRunOf(
  const InputFile& file, const Run& run, RunCache& cache);

/// The code units that Pencil's HDF5 files would have.
std::vector<Unit> unitsOf(const Parameters& parameters);

/// How many coordinates a file has for this interior, ghosts included.
Index coordinateCount(const Box& interior, Index ghosts);

/// The coordinates x, y and z that follow one another in `values`, from `first` on.
Axes axesIn(const std::vector<double>& values, Index first, const Box& interior, Index ghosts,
  ValueType type);

/// The whole grid's axes, from those of the ranks along three of its edges.
Axes joinAxes(
  const Decomposition& decomposition, const std::function<Axes(std::size_t file)>& axesOfFile);

/// Whether a rank's `own` axes are those of `whole` at its `interior`.
bool liesOn(const Axes& own, const Box& interior, const Axes& whole);

} // namespace simhdf::pencil
