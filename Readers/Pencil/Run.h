/**
 * What only a run's `param.nml` says: its coordinate system and its periodic axes.
 */
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace simhdf::pencil
{

enum class System : std::uint8_t
{
  Cartesian,
  /// x, y and z are radius, azimuth and height.
  Cylindrical,
  /// x, y and z are radius, colatitude and azimuth.
  Spherical
};

struct Run
{
  System system = System::Cartesian;
  std::array<bool, 3> periodic{};
};

/// The file of this name beside a snapshot, or in the folder above, as `data/` is to `allprocs/`.
std::optional<std::string> findRunFile(const std::string& snapshot, const std::string& name);

/// Nothing if there is no `param.nml`, or it says neither. Throws for a Yin-Yang run.
std::optional<Run> findRun(const std::string& snapshot);

} // namespace simhdf::pencil
