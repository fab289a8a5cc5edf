#include "Readers/Pencil/Variables.h"

#include "Library/Base/Text.h"

#include <algorithm>
#include <optional>
#include <set>

namespace simhdf::pencil
{
namespace
{

using Suffixes = std::vector<std::string>;

/// Pencil halves a doubled letter before it adds x, y and z.
std::string vectorName(const std::string& stem)
{
  return stem.size() == 1 || stem == "vp" ? stem.front() + stem : stem;
}

/// The variable whose first component is `first`, if all the others are among `unused`.
std::optional<Variable> joinedFrom(
  const std::string& first, const Suffixes& suffixes, const std::set<std::string>& unused)
{
  const std::string& suffix = suffixes.front();
  if (first.size() <= suffix.size() || first.substr(first.size() - suffix.size()) != suffix)
  {
    return std::nullopt;
  }
  const std::string stem = first.substr(0, first.size() - suffix.size());
  Variable variable{shownName(suffixes.size() == 3 ? vectorName(stem) : stem), {}};
  for (const std::string& each : suffixes)
  {
    if (unused.count(variable.components.emplace_back(stem + each)) == 0)
    {
      return std::nullopt;
    }
  }
  return variable;
}

} // namespace

std::vector<Variable> joinComponents(const std::vector<std::string>& stored)
{
  // Tensors come first, because a row of one looks like a vector.
  static const std::vector<Suffixes> kinds{
    {"_xx", "_xy", "_xz", "_yx", "_yy", "_yz", "_zx", "_zy", "_zz"},
    {"_xx", "_yy", "_zz", "_xy", "_yz", "_xz"},
    {"x", "y", "z"},
  };
  std::set<std::string> unused(stored.begin(), stored.end());
  std::set<std::string> taken = unused;
  std::vector<Variable> variables;
  for (const Suffixes& suffixes : kinds)
  {
    for (const std::string& first : stored)
    {
      const std::optional<Variable> variable = joinedFrom(first, suffixes, unused);
      if (variable && taken.insert(variable->name).second)
      {
        variables.push_back(*variable);
        for (const std::string& component : variable->components)
        {
          unused.erase(component);
        }
      }
    }
  }
  for (const std::string& scalar : unused)
  {
    variables.push_back({shownName(scalar), {scalar}});
  }
  // The velocity comes first, so that it is the active vector.
  const auto order = [](const Variable& each) { return std::pair(each.name != "uu", each.name); };
  std::sort(variables.begin(), variables.end(),
    [&](const Variable& a, const Variable& b) { return order(a) < order(b); });
  return variables;
}

} // namespace simhdf::pencil
