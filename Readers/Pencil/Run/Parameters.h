/**
 * A run's parameters: those of its latest `run.x` in param2.nml, over those of `start.x` in
 * param.nml.
 *
 *   parameters.number("eos", "gamma");       // from &EOS_RUN_PARS, or else &EOS_INIT_PARS
 *   parameters.isSet("", "lwrite_2d");       // from &RUN_PARS, or else &INIT_PARS
 *
 * Each lookup names the module, because modules use the same names for different things.
 */
#pragma once

#include "Readers/Pencil/Run/Namelist.h"

#include <array>
#include <optional>

namespace simhdf::pencil
{

struct ParameterFile
{
  /// Empty if the run has no such file.
  std::string path;
  Namelist namelist;

  auto members() { return std::tie(path, namelist); }
};

struct Parameters
{
  ParameterFile start;
  ParameterFile latest;

  /// Why an absent parameter cannot be taken to have its default; empty if it can.
  std::string whyIncomplete() const;

  /// Names are in lower case.
  std::vector<std::string> words(const std::string& module, const std::string& name) const;
  bool has(const std::string& module, const std::string& name) const;

  /// Whether a logical is true. One that is absent is `otherwise`.
  bool isSet(const std::string& module, const std::string& name, bool otherwise = false) const;

  /// Nothing if it is absent or unset. Throws if it is not a number.
  std::optional<double> number(
    const std::string& module, const std::string& name, std::size_t index = 0) const;

  /// Whether a logical has another value in the latest `run.x` than it had in `start.x`.
  bool wasSwitched(const std::string& module, const std::string& name) const;

  /// A number in the latest `run.x`, divided by that in `start.x`; 1 unless both have it.
  double changeOf(const std::string& module, const std::string& name) const;

  /// Absent elements are 0.
  std::array<double, 3> vector(const std::string& module, const std::string& name) const;

  /// In lower case; empty if it is absent.
  std::string keyword(const std::string& module, const std::string& name) const;

  /// Whether the build has a part, such as `lshear`, by the group &LPHYSICS.
  bool hasPhysics(const std::string& name) const;

  auto members() { return std::tie(start, latest); }
};

/// A Fortran logical: `T`, `.true.` and so on. False past the end of `values`.
bool isTrue(const std::vector<std::string>& values, std::size_t index = 0);

} // namespace simhdf::pencil
