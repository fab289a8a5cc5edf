#include "Readers/Pencil/Derived/IdealGas.h"

#include "Readers/Pencil/Derived/Refusal.h"

#include <cmath>

namespace simhdf::pencil
{
namespace
{

/// The first of these scalars that is stored; empty if none is.
std::string firstStored(const Snapshot& snapshot, std::initializer_list<const char*> names)
{
  for (const char* name : names)
  {
    if (const Variable* found = snapshot.find(name); found && found->components.size() == 1)
    {
      return name;
    }
  }
  return "";
}

std::string densityIn(const Snapshot& snapshot)
{
  return firstStored(snapshot, {"lnrho", "rho", densityOfUnknownForm});
}

struct Gas
{
  double cp;
  double gamma;
  double cs0;
  double rho0;

  double cv() const { return cp / gamma; }
  double lnT0() const { return std::log(cs0 * cs0 / (gamma == 1 ? cp : cp * (gamma - 1))); }
};

/// No parameter names the module, but each has parameters of its own.
Gas gasOf(const Parameters& parameters, const Refusal& refuse)
{
  const std::string incomplete = parameters.whyIncomplete();
  refuse.when(!incomplete.empty(), incomplete + ", so the equation of state is not known");
  for (const char* name : {"lpp_as_aux", "cp_const", "yh0", "ymetals"})
  {
    refuse.when(parameters.has("eos", name),
      text("the run's equation of state is one of chemistry or ionisation, not eos_idealgas (it "
           "has the parameter ",
        name, ")"));
  }
  const auto positive = [&](const char* name)
  {
    const double value = parameters.number("eos", name).value_or(0);
    refuse.when(value <= 0,
      text("the run's equation of state is not eos_idealgas: its parameters give no ", name));
    return value;
  };
  const Gas gas{positive("cp"), positive("gamma"), positive("cs0"), positive("rho0")};
  refuse.when(gas.gamma < 1, "gamma is less than 1");
  refuse.when(parameters.isSet("", "llocal_iso"),
    "the run is locally isothermal (llocal_iso), and its sound speed is not in the snapshot");
  refuse.when(parameters.isSet("eos", "lcs2_tdep"), "lcs2_tdep makes the sound speed vary in time");
  return gas;
}

void requirePlainDensity(const Parameters& parameters, const Refusal& refuse)
{
  const std::string reference = parameters.keyword("density", "ireference_state");
  refuse.when(!reference.empty() && reference != "nothing",
    "the stored variables are deviations from a reference state (ireference_state)");
  refuse.when(parameters.isSet("eos", "lstratz") || parameters.isSet("eos", "lanelastic_lin"),
    "the stored variables are deviations from a stratification (lstratz or lanelastic_lin)");
  refuse.when(parameters.isSet("hydro", "lconservative") &&
      (parameters.isSet("hydro", "lrelativistic") || parameters.isSet("hydro", "lhiggsless")),
    "with lconservative, this run stores an energy density in the place of its density");
}

/// Without one, the gas is isothermal or isentropic; unless it was only left out of this file.
std::string thermalVariable(const Snapshot& snapshot, const Run& run, const Refusal& refuse)
{
  std::string stored = firstStored(snapshot, {"ss", "eth", "lnTT", "TT"});
  refuse.when(stored.empty() &&
      (run.parameters.hasPhysics("lentropy") || run.parameters.hasPhysics("ltemperature") ||
        std::find(run.index.begin(), run.index.end(), "eth") != run.index.end()),
    "the snapshot lacks the run's thermal variable");
  return stored;
}

/// An array that is `formula(density, thermal)` at each point. Without a thermal variable, that
/// argument is 0.
template <class Function>
DerivedArray fromState(const std::string& name, const std::string& density,
  const std::string& thermal, const Function& formula)
{
  const bool hasThermal = !thermal.empty();
  return {name, hasThermal ? std::vector{density, thermal} : std::vector{density}, 1,
    pointwise(
      [=](const auto* const* inputs, auto* result, Index count)
      {
        for (Index i = 0; i < count; ++i)
        {
          result[i] = formula(double{inputs[0][i]}, hasThermal ? double{inputs[1][i]} : 0.0);
        }
      })};
}

DerivedArray exponential(const std::string& name, const std::string& logarithm)
{
  return fromState(name, logarithm, "", [](double value, double) { return std::exp(value); });
}

} // namespace

std::vector<std::string> gasNames(const Snapshot& snapshot)
{
  if (!densityIn(snapshot).empty())
  {
    return {"rho", "TT", "pp"};
  }
  return firstStored(snapshot, {"lnTT"}).empty() ? std::vector<std::string>()
                                                 : std::vector<std::string>{"TT"};
}

DerivedArray gasArray(const std::string& name, const Snapshot& snapshot, const Run& run)
{
  const Refusal refuse{snapshot.path, name};
  if (name == "TT" && !firstStored(snapshot, {"lnTT"}).empty())
  {
    return exponential(name, "lnTT");
  }
  refuse.when(densityIn(snapshot) == densityOfUnknownForm,
    "ldensity_nolog differs between param.nml and param2.nml, and a binary snapshot does not say "
    "which it was written with; give both files the value that holds for the snapshots you open");
  requirePlainDensity(run.parameters, refuse);
  if (name == "rho")
  {
    return exponential(name, "lnrho");
  }

  const Gas gas = gasOf(run.parameters, refuse);
  const std::string density = densityIn(snapshot);
  const std::string thermal = thermalVariable(snapshot, run, refuse);
  const auto rho = [isLog = density == "lnrho"](double d) { return isLog ? std::exp(d) : d; };
  const auto lnRho = [isLog = density == "lnrho"](double d) { return isLog ? d : std::log(d); };
  const auto make = [&](const auto& formula) { return fromState(name, density, thermal, formula); };
  const double cv = gas.cv();
  const double gasConstant = gas.cp - cv;
  const double gammaLessOne = gas.gamma - 1;
  if (thermal == "eth")
  {
    return name == "TT" ? make([=](double d, double eth) { return eth / (cv * rho(d)); })
                        : make([=](double, double eth) { return gammaLessOne * eth; });
  }
  if (thermal == "TT")
  {
    return make([=](double d, double t) { return gasConstant * rho(d) * t; });
  }
  if (thermal == "lnTT")
  {
    return make([=](double d, double lnT) { return gasConstant * std::exp(lnRho(d) + lnT); });
  }
  if (thermal.empty() && gas.gamma == 1 && name == "pp")
  {
    return make([=](double d, double) { return gas.cs0 * gas.cs0 * rho(d); });
  }
  // ln T = ln T0 + s / cv + (gamma - 1) ln(rho / rho0), and p = (cp - cv) rho T.
  const double offset = gas.lnT0() - gammaLessOne * std::log(gas.rho0);
  const double exponent = name == "TT" ? gammaLessOne : gas.gamma;
  const double factor = name == "TT" ? 1 : gasConstant;
  return make(
    [=](double d, double ss) { return factor * std::exp(offset + ss / cv + exponent * lnRho(d)); });
}

} // namespace simhdf::pencil
