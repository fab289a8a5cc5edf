/**
 * The values in Fortran namelists, as any compiler writes them.
 *
 *   const Namelist settings(" &INIT_PARS LPERI= 2*F,T, COORD_SYSTEM='spherical' /");
 *   settings.values("init_pars", "lperi");          // "F", "F", "T"
 *
 * Any text parses: what is not an assignment is passed over.
 */
#pragma once

#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace simhdf::pencil
{

class Namelist
{
public:
  Namelist() = default;
  explicit Namelist(std::string_view text);

  /// `group` and `name` are in lower case. Strings come without quotes and padding, and repeats
  /// are written out. Only a variable's first `mostValues` are kept.
  std::vector<std::string> values(const std::string& group, const std::string& name) const;

  /// False if the text has no group, or ends inside one.
  bool isWhole() const { return isWhole_; }

  static constexpr std::size_t mostValues = 8;

  auto members() { return std::tie(keys_, values_, isWhole_); }

private:
  /// `group/name`, sorted.
  std::vector<std::string> keys_;
  std::vector<std::vector<std::string>> values_;
  bool isWhole_ = false;
};

} // namespace simhdf::pencil
