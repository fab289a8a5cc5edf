#include "Readers/Pencil/Derived/CurlRules.h"

#include "Readers/Pencil/Derived/Refusal.h"
#include "Readers/Pencil/Derived/Stencil.h"
#include "Readers/Pencil/Run/RunFolder.h"

#include <cmath>
#include <set>

namespace simhdf::pencil
{
namespace
{

constexpr std::string_view curlPrefix = "curl_";

bool isVector(const Variable* variable)
{
  return variable != nullptr && variable->components.size() == 3;
}

bool isZero(const std::array<double, 3>& vector)
{
  return vector == std::array<double, 3>{};
}

/// Each of Pencil's modules of derivatives has as many ghost layers as it reaches, except two that
/// only the run's Makefile.local can tell.
Index reachOf(const Snapshot& snapshot, const Run& run, const Refusal& refuse)
{
  const std::string& module = run.derivativeModule;
  if (module == "deriv_2nd_all" || module == "deriv_4th_all")
  {
    return module == "deriv_2nd_all" ? 1 : 2;
  }
  refuse.when(module == "deriv_alt", "the run was built with deriv_alt, whose stencils differ");
  refuse.when(snapshot.solverGhosts < 1 || snapshot.solverGhosts > longestReach,
    text("none of Pencil's stencils has ", snapshot.solverGhosts, " ghost layers"));
  return snapshot.solverGhosts;
}

bool isCommunicated(const std::string& auxiliary, const Parameters& parameters)
{
  static const std::set<std::string> always{"uup", "ffg", "dfg", "uusmooth", "aasmooth"};
  const std::string choice = "l" + lowerCase(auxiliary) + "_as_comaux";
  return always.count(auxiliary) > 0 || parameters.isSet("magnetic", choice) ||
    parameters.isSet("hydro", choice);
}

/// Why the stored ghost zones of a vector are no use; empty if they are.
std::string faultOfGhosts(
  const Variable& vector, const Snapshot& snapshot, const Run& run, Index reach)
{
  const Parameters& parameters = run.parameters;
  if (snapshot.ghosts < reach)
  {
    return text("the file has ", snapshot.ghosts, " ghost layers, where the stencil needs ", reach);
  }
  if (seriesOf(snapshot.path) == Series::Restart && parameters.isSet("", "noghost_for_isave"))
  {
    return "noghost_for_isave leaves stale ghost zones in this file, unlike in VAR1, VAR2, ...";
  }
  if (vector.isAuxiliary && !isCommunicated(vector.name, parameters))
  {
    return vector.name + " is an auxiliary variable whose ghost zones Pencil is not known to fill";
  }
  return "";
}

/// Pencil fills the ghosts of a downsampled snapshot as if it were a whole, even grid.
void requireWholeEvenGrid(const Axis& axis, char letter, bool isCentred, const Refusal& refuse)
{
  refuse.when(!axis.isEven(),
    text("the snapshot is downsampled and ", letter,
      " is stretched, so its spacings and ghost zones are wrong; use the full snapshots"));
  if (axis.sides)
  {
    const double covered =
      axis.meanSpacing() * static_cast<double>(axis.points - (isCentred ? 0 : 1));
    const double length = axis.sides->back() - axis.sides->front();
    refuse.when(!(std::abs(covered - length) < 1e-3 * axis.meanSpacing() + 1e-6 * length),
      text("the snapshot is downsampled and its points do not span the box along ", letter,
        ", so its ghost zones are wrong; use the full snapshots"));
  }
}

void setSpacings(CurlRules& rules, std::size_t index, const Axis& axis, const Refusal& refuse)
{
  const char letter = "xyz"[index];
  const std::vector<double>& stored = axis.inverseSpacings;
  const bool isEven = axis.isEven();
  refuse.when(stored.empty() || (rules.isCurrent && !isEven && axis.stretching.empty()),
    text(isEven ? "" : text(letter, " is stretched, and "), "no grid.dat or /grid gives d", letter,
      stored.empty() ? "_1" : "_tilde"));
  refuse.when(!isEven && std::equal(stored.begin() + 1, stored.end(), stored.begin()),
    text(letter, " is stretched, but the stored d", letter, "_1 is that of an even grid"));
  rules.inverseSpacings[index] = stored;
  const auto isStretched = [](double value) { return value != 0; };
  if (rules.isCurrent && std::any_of(axis.stretching.begin(), axis.stretching.end(), isStretched))
  {
    rules.stretching[index] = axis.stretching;
  }
}

void setDifferences(CurlRules& rules, const Snapshot& snapshot, const Run& run, const View& view,
  const Refusal& refuse)
{
  refuse.when(!snapshot.hasCoordinates(), "the file has no /grid");
  refuse.when(run.parameters.number("", "ncoarse").value_or(0) > 1,
    "ncoarse makes the solver skip points near the poles");
  rules.reach = reachOf(snapshot, run, refuse);
  rules.isBidiagonal = run.parameters.isSet("", "lbidiagonal_derij", true);
  rules.available = snapshot.withGhosts(snapshot.ghosts);

  const bool isDownsampled = seriesOf(snapshot.path) == Series::Downsampled;
  const std::string fault = faultOfGhosts(*rules.vector, snapshot, run, rules.reach);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (snapshot.interior[axis].size() == 1)
    {
      continue;
    }
    const bool wraps = view.periods[axis] >= rules.reach;
    refuse.when(
      !fault.empty() && !wraps, text("xyz"[axis], " is not known to be periodic, and ", fault));
    // The edges of a downsampled snapshot's periodic ghost zones can be left empty.
    if (wraps && (isDownsampled || !fault.empty()))
    {
      rules.available[axis] = snapshot.interior[axis];
    }
    if (isDownsampled)
    {
      requireWholeEvenGrid(snapshot.axes[axis], "xyz"[axis], view.isCentred[axis], refuse);
    }
    setSpacings(rules, axis, snapshot.axes[axis], refuse);
  }
}

void setImposedField(
  CurlRules& rules, const Snapshot& snapshot, const Run& run, const Refusal& refuse)
{
  const Parameters& parameters = run.parameters;
  const auto number = [&](const char* name)
  { return parameters.number("magnetic", name).value_or(0); };
  const auto refuseFor = [&](bool applies, const std::string& cause)
  {
    refuse.when(applies,
      cause +
        ", so the imposed field is not constant and uniform; curl_aa is the field without it");
  };
  rules.imposedField = parameters.vector("magnetic", "b_ext");
  rules.imposedIsCartesian = !parameters.isSet("magnetic", "lbext_curvilinear", true);
  for (const char* name :
    {"ladd_global_field", "lbx_ext_global", "lby_ext_global", "lbz_ext_global"})
  {
    refuseFor(parameters.isSet("magnetic", name), text(name, " is set"));
  }
  refuseFor(number("dipole_moment") != 0, "dipole_moment is not 0");
  refuseFor(number("b0_ext_z") != 0, "B0_ext_z is not 0");
  if (!isZero(rules.imposedField))
  {
    refuseFor(number("omega_bz_ext") != 0, "omega_Bz_ext is not 0");
    refuseFor(number("t_bext") > std::max(snapshot.time.value_or(0), 0.0), "t_bext is not reached");
    refuseFor(parameters.isSet("magnetic", "lbext_moving_layer"), "lbext_moving_layer is set");
    refuseFor(parameters.isSet("magnetic", "lhubble_magnetic"), "lhubble_magnetic is set");
  }
}

void setCurrent(CurlRules& rules, const Snapshot& snapshot, const Run& run, const Refusal& refuse)
{
  const Parameters& parameters = run.parameters;
  const std::string secondDerivative = parameters.keyword("", "der2_type");
  refuse.when(!secondDerivative.empty() && secondDerivative != "standard",
    "der2_type is " + shownName(secondDerivative) + ", not standard");
  const Variable* electric = snapshot.find("ee");
  refuse.when(electric != nullptr && !electric->isAuxiliary,
    "the run evolves the electric field ee, so its current is not the curl of B");
  for (const char* name : {"lvacuum", "ldiamagnetism"})
  {
    refuse.when(parameters.isSet("magnetic", name),
      text(name, " is set, so the run's current is not the curl of B"));
  }
  rules.imposedCurrent = parameters.vector("magnetic", "j_ext");
  refuse.when(
    !isZero(rules.imposedCurrent) && parameters.number("magnetic", "j_ext_quench").value_or(0) != 0,
    "J_ext_quench makes the imposed current depend on the field");
  // run.x works mu0 out anew from the units, but only start.x writes it down.
  const double speed =
    parameters.changeOf("", "unit_velocity") / parameters.changeOf("", "unit_magnetic");
  const bool isOfStart = parameters.latest.namelist.values("run_pars", "mu0").empty();
  rules.mu0 = parameters.number("", "mu0").value_or(1) *
    (isOfStart ? parameters.changeOf("", "unit_density") * speed * speed : 1);
  refuse.when(!(rules.mu0 > 0 && std::isfinite(rules.mu0)), "mu0 is not positive");
}

} // namespace

std::vector<std::string> curlNames(const Snapshot& snapshot)
{
  std::vector<std::string> names;
  if (isVector(snapshot.find("aa")))
  {
    names = {"bb", "jj"};
  }
  for (const Variable& variable : snapshot.variables)
  {
    if (isVector(&variable))
    {
      names.push_back(std::string(curlPrefix) + variable.name);
    }
  }
  return names;
}

CurlRules rulesFor(
  const std::string& name, const Snapshot& snapshot, const Run& run, const View& view)
{
  const Refusal refuse{snapshot.path, name};
  const bool isMagnetic = name == "bb" || name == "jj";
  CurlRules rules;
  rules.vector = snapshot.find(isMagnetic ? "aa" : name.substr(curlPrefix.size()));
  rules.isCurrent = name == "jj";
  setDifferences(rules, snapshot, run, view, refuse);
  const std::string incomplete = run.parameters.whyIncomplete();
  refuse.when(isMagnetic && !incomplete.empty(),
    incomplete + ", so the imposed field and mu0 are not known; curl_aa needs neither");
  // An imposed field enters the solver's current only through the curvature of the coordinates.
  const bool currentHasImposedField =
    view.physical != System::Cartesian && !run.parameters.isSet("magnetic", "lcovariant_magnetic");
  if (name == "bb" || (rules.isCurrent && currentHasImposedField))
  {
    setImposedField(rules, snapshot, run, refuse);
  }
  if (rules.isCurrent)
  {
    setCurrent(rules, snapshot, run, refuse);
  }
  return rules;
}

} // namespace simhdf::pencil
