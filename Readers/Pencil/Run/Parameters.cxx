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

Found find(const Parameters& parameters, const std::string& module, const std::string& name)
{
  const std::string prefix = module.empty() ? "" : module + "_";
  std::vector<std::string> values = parameters.latest.namelist.values(prefix + "run_pars", name);
  if (!values.empty())
  {
    return {parameters.latest.path, std::move(values)};
  }
  return {parameters.start.path, parameters.start.namelist.values(prefix + "init_pars", name)};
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

} // namespace

bool Parameters::has(const std::string& module, const std::string& name) const
{
  return !find(*this, module, name).values.empty();
}

bool Parameters::isSet(const std::string& module, const std::string& name, bool otherwise) const
{
  const std::vector<std::string> values = find(*this, module, name).values;
  return values.empty() ? otherwise : isTrue(values);
}

std::optional<double> Parameters::number(
  const std::string& module, const std::string& name, std::size_t index) const
{
  const Found found = find(*this, module, name);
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

std::array<double, 3> Parameters::vector(const std::string& module, const std::string& name) const
{
  return {number(module, name, 0).value_or(0), number(module, name, 1).value_or(0),
    number(module, name, 2).value_or(0)};
}

std::string Parameters::keyword(const std::string& module, const std::string& name) const
{
  const std::vector<std::string> values = find(*this, module, name).values;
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
