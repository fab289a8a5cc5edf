/**
 * Joins the components that Pencil stores one by one into the variables that it names:
 *
 *   joinComponents({ "lnrho", "ux", "uy", "uz" })      // lnrho, and uu of ux, uy, uz
 */
#pragma once

#include "Readers/Pencil/Run/Run.h"

namespace simhdf::pencil
{

struct Variable
{
  std::string name;
  /// The stored names: one, three, six in ParaView's order, or nine by rows.
  std::vector<std::string> components;
  /// Pencil does not evolve it, and so does not as a rule fill its ghost zones.
  bool isAuxiliary = false;

  auto members() { return std::tie(name, components, isAuxiliary); }
};

/// These stay apart as scalars: an incomplete set, one whose name is taken, a tensor whose order is
/// not known, and a vector that is not on the run's own directions.
std::vector<Variable> joinComponents(const std::vector<std::string>& stored);

/// The same for slices, whose components are numbered: uu1, uu2, uu3.
std::vector<Variable> joinSliceComponents(const std::vector<std::string>& stored, const Run& run);

/// The variables of a snapshot, with the names that say what they hold in this run. Its first
/// `evolved` slots are not auxiliary.
std::vector<Variable> variablesOf(
  const std::vector<std::string>& stored, std::optional<Index> evolved, const Run& run);

inline constexpr const char* densityOfUnknownForm = "lnrho_or_rho";

/// For binary snapshots, whose names are those of the latest `run.x`: if that has switched between
/// the density and its logarithm, any snapshot may hold either.
void markUnknownDensity(std::vector<Variable>& variables, const Run& run);

/// The stored names of a particle's position, and of the number that it keeps throughout the run.
inline const std::vector<std::string> positionNames{"xp", "yp", "zp"};
inline constexpr const char* idName = "ID";

/// All but the position.
std::vector<Variable> particleVariables(std::vector<std::string> stored);

} // namespace simhdf::pencil
