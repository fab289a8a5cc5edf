/**
 * What the text files of a run say, and its snapshots do not: the coordinate system, the periodic
 * axes, the parameters, and the names of the variables in binary files.
 *
 *   const Run run = readRun("data/proc0/VAR3");
 *
 * Each of the files may be missing.
 */
#pragma once

#include "Readers/Pencil/Run/Parameters.h"
#include "Readers/Pencil/Run/SlotNames.h"

#include <cstdint>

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

struct Geometry
{
  System system = System::Cartesian;
  std::array<bool, 3> periodic{};
  /// The colatitude runs from pole to pole, with its points at the centres of cells.
  bool crossesPoles = false;
};

struct Run
{
  Parameters parameters;
  /// Nothing unless the parameters give the coordinate system or the periodic axes.
  std::optional<Geometry> geometry;
  /// From index.pro, varname.dat and particle_index.pro.
  SlotNames index;
  SlotNames nameTable;
  SlotNames particleIndex;
  /// DERIV in src/Makefile.local; empty if that is not there, or leaves the default.
  std::string derivativeModule;

  auto members()
  {
    return std::tie(parameters, geometry, index, nameTable, particleIndex, derivativeModule);
  }
};

/// The run that `file` belongs to. Throws for a Yin-Yang run.
Run readRun(const std::string& file);

/// The files that `readRun` reads. A missing one is named where Pencil would put it.
std::vector<std::string> filesOfRun(const std::string& file);

} // namespace simhdf::pencil
