/**
 * Describes one state of a run, in any of Pencil's formats: a snapshot of the grid, its particles,
 * or one frame of a slice. Rank 0 makes the description, and sends it to the others.
 */
#pragma once

#include "Readers/Pencil/Axis.h"
#include "Readers/Pencil/Binary/RankFiles.h"
#include "Readers/Pencil/StoredVariables.h"

namespace simhdf::pencil
{

/// The size of a code unit, or the name of the system of units.
struct Unit
{
  std::string name;
  std::optional<double> size;
  std::string label;

  auto members() { return std::tie(name, size, label); }
};

struct Snapshot
{
  std::string path;
  std::optional<double> time;
  bool holdsParticles = false;
  std::vector<Variable> variables;
  /// Counted from 0. Particles lie along x.
  Box interior;
  /// The width of the stored ghost zones.
  Index ghosts = 0;
  /// The width of the solver's, which tells the order of its derivatives.
  Index solverGhosts = 3;
  Axes axes;
  /// How far the x faces of a shearing box are shifted in y: Pencil's deltay.
  std::optional<double> shearOffset;
  std::vector<Unit> units;
  /// Only for Fortran binary files.
  RankFiles files;

  bool isBinary() const { return !files.decomposition.ranks.empty(); }
  bool hasCoordinates() const { return !axes[0].coordinates.empty(); }

  /// The interior with `layers` more on each side. An axis of one point gets none: Pencil stores
  /// ghosts there too, but they hold nothing.
  Box withGhosts(Index layers) const
  {
    Box box = interior.grown(layers);
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      box[axis] = interior[axis].size() > 1 ? box[axis] : interior[axis];
    }
    return box;
  }

  /// Null if it is not stored.
  const Variable* find(const std::string& name) const
  {
    const auto found = std::find_if(
      variables.begin(), variables.end(), [&](const Variable& each) { return each.name == name; });
    return found != variables.end() ? &*found : nullptr;
  }

  auto members()
  {
    return std::tie(path, time, holdsParticles, variables, interior, ghosts, solverGhosts, axes,
      shearOffset, units, files);
  }
};

} // namespace simhdf::pencil
