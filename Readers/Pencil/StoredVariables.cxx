#include "Readers/Pencil/StoredVariables.h"

#include "Library/Base/Text.h"

#include <algorithm>
#include <map>
#include <set>

namespace simhdf::pencil
{
namespace
{

using Names = std::vector<std::string>;

/// Pencil labels the slots of a tensor xx, xy, xz, ... by position, whatever the module put there.
/// This gives, for each tensor in its source, the labels that hold our components.
const std::map<std::string, Names>& knownTensors()
{
  static const Names asLabelled{"_xx", "_yy", "_zz", "_xy", "_yz", "_xz"};
  // The slots hold xx, yy, zz, xy, xz, yz.
  static const Names xzBeforeYz{"_xx", "_xy", "_xz", "_yy", "_zz", "_yz"};
  // The slots hold xx, yy, zz, xy, yz, xz.
  static const Names yzBeforeXz{"_xx", "_xy", "_xz", "_yy", "_yz", "_zz"};
  static const Names byRows{"_xx", "_xy", "_xz", "_yx", "_yy", "_yz", "_zx", "_zy", "_zz"};
  static const Names byColumns{"_xx", "_yx", "_zx", "_xy", "_yy", "_zy", "_xz", "_yz", "_zz"};
  static const std::map<std::string, Names> tensors{{"tauSGSRey", asLabelled},
    {"tauSGSMax", asLabelled}, {"Sij", xzBeforeYz}, {"tau_hydro", xzBeforeYz},
    {"tau_hydro_strain", xzBeforeYz}, {"tau_bb", xzBeforeYz}, {"Tij", yzBeforeXz},
    {"KR_pres", yzBeforeXz}, {"bij", byColumns}, {"uschur_SH", byRows}, {"uschur_RR", byRows},
    {"uschur_EL", byRows}, {"bschur_SH", byRows}, {"bschur_RR", byRows}, {"bschur_EL", byRows}};
  return tensors;
}

bool endsWith(const std::string& name, const std::string& suffix)
{
  return name.size() > suffix.size() && name.substr(name.size() - suffix.size()) == suffix;
}

/// Pencil halves a doubled letter before it adds x, y and z.
std::string vectorName(const std::string& stem)
{
  return stem.size() == 1 || stem == "vp" ? stem.front() + stem : stem;
}

/// uu_sph and bb_sph are spherical components in a Cartesian run, and t_xx, t_xy, t_xz a row of a
/// tensor.
bool canBeVector(const std::string& stem)
{
  return !endsWith(stem, "_sph") && !endsWith(stem, "_x") && !endsWith(stem, "_y") &&
    !endsWith(stem, "_z");
}

class Joiner
{
public:
  explicit Joiner(const Names& stored)
    : unused_(stored.begin(), stored.end())
    , taken_(unused_)
  {
  }

  /// Does nothing unless all components are there and the name is free.
  void join(const std::string& name, const std::string& stem, const Names& suffixes)
  {
    Variable variable{shownName(name), {}};
    for (const std::string& suffix : suffixes)
    {
      if (unused_.count(variable.components.emplace_back(stem + suffix)) == 0)
      {
        return;
      }
    }
    if (taken_.insert(variable.name).second)
    {
      for (const std::string& component : variable.components)
      {
        unused_.erase(component);
      }
      variables_.push_back(std::move(variable));
    }
  }

  /// What was joined, and the rest as scalars.
  std::vector<Variable> finish()
  {
    for (const std::string& scalar : unused_)
    {
      variables_.push_back({shownName(scalar), {scalar}});
    }
    // The velocity comes first, so that it is the active vector.
    const auto order = [](const Variable& each) { return std::pair(each.name != "uu", each.name); };
    std::sort(variables_.begin(), variables_.end(),
      [&](const Variable& a, const Variable& b) { return order(a) < order(b); });
    return std::move(variables_);
  }

private:
  std::set<std::string> unused_;
  std::set<std::string> taken_;
  std::vector<Variable> variables_;
};

/// Does nothing if the new name is taken.
void rename(std::vector<Variable>& variables, const std::string& from, const std::string& to)
{
  const auto named = [&](const std::string& name)
  {
    return std::find_if(
      variables.begin(), variables.end(), [&](const Variable& each) { return each.name == name; });
  };
  if (const auto found = named(from); found != variables.end() && named(to) == variables.end())
  {
    found->name = to;
  }
}

void nameSpecies(std::vector<Variable>& variables, const Run& run)
{
  for (std::size_t slot = 0; slot < std::min(run.index.size(), run.nameTable.size()); ++slot)
  {
    if (numberAfter("chemspec", run.index[slot]) && !run.nameTable[slot].empty())
    {
      rename(variables, run.index[slot], shownName(run.nameTable[slot]));
    }
  }
}

} // namespace

std::vector<Variable> joinComponents(const Names& stored)
{
  Joiner joiner(stored);
  for (const auto& [name, labels] : knownTensors())
  {
    joiner.join(name, name, labels);
  }
  for (const std::string& name : stored)
  {
    const std::string stem = name.substr(0, name.size() - 1);
    if (endsWith(name, "x") && canBeVector(stem))
    {
      joiner.join(vectorName(stem), stem, {"x", "y", "z"});
    }
  }
  return joiner.finish();
}

std::vector<Variable> joinSliceComponents(const Names& stored, const Run& run)
{
  // Species and dust bins are numbered too, so only what is known to be a vector is joined.
  Names vectors{"uu", "aa", "bb", "jj", "oo", "ee", "qq", "vv", "uud", "vvp", "poynting", "Frad",
    "bb1", "bb11", "WW1", "WW2", "WW3", "uu_meanx", "oo_meanx"};
  for (const Variable& variable : joinComponents(run.index))
  {
    if (variable.components.size() == 3)
    {
      vectors.push_back(variable.name);
    }
  }
  Joiner joiner(stored);
  for (const std::string& name : vectors)
  {
    if (std::find(stored.begin(), stored.end(), name + "4") == stored.end())
    {
      joiner.join(name, name, {"1", "2", "3"});
    }
  }
  std::vector<Variable> variables = joiner.finish();
  if (run.parameters.isSet("", "pretend_lntt"))
  {
    rename(variables, "ss", "lnTT");
  }
  nameSpecies(variables, run);
  return variables;
}

std::vector<Variable> variablesOf(const Names& stored, std::optional<Index> evolved, const Run& run)
{
  std::vector<Variable> variables = joinComponents(stored);
  for (Variable& variable : variables)
  {
    const auto slot = std::find(run.index.begin(), run.index.end(), variable.components.front());
    const bool isAlwaysEvolved = variable.name == "aa" || variable.name.rfind("uu", 0) == 0;
    variable.isAuxiliary = evolved &&
      (slot != run.index.end() ? slot - run.index.begin() >= *evolved
                               : static_cast<Index>(stored.size()) > *evolved && !isAlwaysEvolved);
  }
  if (run.parameters.isSet("", "pretend_lntt"))
  {
    rename(variables, "ss", "lnTT");
  }
  // Older versions of Pencil kept the name of the logarithm for the plain value.
  else if (run.parameters.isSet("entropy", "ltemperature_nolog"))
  {
    rename(variables, "lnTT", "TT");
  }
  if (run.parameters.isSet("density", "ldensity_nolog") &&
    !run.parameters.wasSwitched("density", "ldensity_nolog"))
  {
    rename(variables, "lnrho", "rho");
  }
  nameSpecies(variables, run);
  return variables;
}

void markUnknownDensity(std::vector<Variable>& variables, const Run& run)
{
  if (run.parameters.wasSwitched("density", "ldensity_nolog"))
  {
    rename(variables, "lnrho", densityOfUnknownForm);
    rename(variables, "rho", densityOfUnknownForm);
  }
}

std::vector<Variable> particleVariables(Names stored)
{
  for (const std::string& position : positionNames)
  {
    stored.erase(std::remove(stored.begin(), stored.end(), position), stored.end());
  }
  return joinComponents(stored);
}

} // namespace simhdf::pencil
