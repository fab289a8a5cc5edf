#include "Readers/Pencil/Run/Parameters.h"

#include "Library/Base/Error.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace simhdf::pencil
{
namespace
{

struct Found
{
  std::string file;
  std::vector<std::string> values;
};

Found findIn(
  const ParameterFile& file, const char* group, const std::string& module, const std::string& name)
{
  return {file.path, file.namelist.values((module.empty() ? "" : module + "_") + group, name)};
}

Found findAtStart(const Parameters& parameters, const std::string& module, const std::string& name)
{
  return findIn(parameters.start, "init_pars", module, name);
}

Found find(const Parameters& parameters, const std::string& module, const std::string& name)
{
  Found latest = findIn(parameters.latest, "run_pars", module, name);
  return latest.values.empty() ? findAtStart(parameters, module, name) : std::move(latest);
}

/// Fortran also writes 1.5D-3 and +2.
std::optional<double> fortranNumber(const std::string& word)
{
  std::string plain = lowerCase(word.substr(word.front() == '+' ? 1 : 0));
  std::replace(plain.begin(), plain.end(), 'd', 'e');
  double value = 0;
  const char* end = plain.data() + plain.size();
  const std::from_chars_result result = std::from_chars(plain.data(), end, value);
  const bool isWhole = result.ec == std::errc() && result.ptr == end;
  return isWhole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<double> numberIn(const Found& found, const std::string& name, std::size_t index)
{
  if (index >= found.values.size() || found.values[index].empty())
  {
    return std::nullopt;
  }
  const std::optional<double> value = fortranNumber(found.values[index]);
  if (!value)
  {
    throw Error(found.file, name, "is \"" + shownName(found.values[index]) + "\", not a number");
  }
  // Pencil's constant `impossible` marks a parameter that has not been set.
  constexpr double impossible = 3.9085e37;
  return std::abs(*value / impossible - 1) < 1e-6 ? std::nullopt : value;
}

} // namespace

std::string Parameters::whyIncomplete() const
{
  for (const ParameterFile* file : {&start, &latest})
  {
    if (!file->path.empty() && !file->namelist.isWhole())
    {
      return '"' + file->path + "\" is cut short";
    }
  }
  return start.path.empty() ? "there is no param.nml" : "";
}

std::vector<std::string> Parameters::words(const std::string& module, const std::string& name) const
{
  return find(*this, module, name).values;
}

bool Parameters::has(const std::string& module, const std::string& name) const
{
  return !words(module, name).empty();
}

bool Parameters::isSet(const std::string& module, const std::string& name, bool otherwise) const
{
  const std::vector<std::string> values = words(module, name);
  return values.empty() ? otherwise : isTrue(values);
}

std::optional<double> Parameters::number(
  const std::string& module, const std::string& name, std::size_t index) const
{
  return numberIn(find(*this, module, name), name, index);
}

bool Parameters::wasSwitched(const std::string& module, const std::string& name) const
{
  const std::vector<std::string> before = findAtStart(*this, module, name).values;
  return !before.empty() && isTrue(before) != isSet(module, name);
}

double Parameters::changeOf(const std::string& module, const std::string& name) const
{
  const double before = numberIn(findAtStart(*this, module, name), name, 0).value_or(0);
  return before == 0 ? 1 : number(module, name).value_or(before) / before;
}

std::array<double, 3> Parameters::vector(const std::string& module, const std::string& name) const
{
  return {number(module, name, 0).value_or(0), number(module, name, 1).value_or(0),
    number(module, name, 2).value_or(0)};
}

std::string Parameters::keyword(const std::string& module, const std::string& name) const
{
  const std::vector<std::string> values = words(module, name);
  return values.empty() ? "" : lowerCase(values.front());
}

bool Parameters::hasPhysics(const std::string& name) const
{
  return isTrue(start.namelist.values("lphysics", name));
}

bool isTrue(const std::vector<std::string>& values, std::size_t index)
{
  const std::string value = index < values.size() ? lowerCase(values[index]) : "";
  return value.rfind('t', 0) == 0 || value.rfind(".t", 0) == 0;
}

} // namespace simhdf::pencil
