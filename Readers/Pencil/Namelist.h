/**
 * The values in Fortran namelists, as any compiler writes them.
 *
 *   const Namelist settings(" &INIT_PARS LPERI= 2*F,T, COORD_SYSTEM='spherical' /");
 *   settings.values("lperi");          // "F", "F", "T"
 *
 * Any text parses: what is not an assignment is passed over.
 */
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace simhdf::pencil
{

class Namelist
{
public:
  explicit Namelist(std::string_view text);

  /// `name` is in lower case. Strings come without quotes and padding, and repeats are written out.
  /// Only a variable's first `mostValues` are kept.
  std::vector<std::string> values(const std::string& name) const;

  /// False if there is no such value.
  bool logical(const std::string& name, std::size_t index = 0) const;

  static constexpr std::size_t mostValues = 8;

private:
  std::map<std::string, std::vector<std::string>> values_;
};

} // namespace simhdf::pencil
