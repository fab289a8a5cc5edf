/**
 * Stored scalars or components that are read together, by boxes, from any of Pencil's formats.
 *
 *   const auto velocity = source({"ux", "uy", "uz"});
 *   velocity->read(box, ValueType::Float64, values, box, scratch);
 *
 * Index 0 is the first interior point. Particles lie along x, and a slice is one point thick.
 */
#pragma once

#include "Library/Base/Box.h"
#include "Library/Base/Buffer.h"
#include "Library/Base/ValueType.h"
#include "Library/Hdf5/Id.h"

#include <memory>

namespace simhdf::pencil
{

class Components
{
public:
  virtual ~Components() = default;

  /// Fills the part `box` of one buffer for each component. The buffers follow one another in
  /// `values`, and each holds `held`. Any thread may read, and several at once.
  virtual void read(
    const Box& box, ValueType as, void* values, const Box& held, Buffer& scratch) const = 0;

  /// What errors are blamed on.
  h5::Place place;
  /// The stored type, or float64 where the components differ.
  ValueType type = ValueType::Float64;
  /// The size of a compressed chunk. To read part of one costs as much as all of it.
  std::array<Index, 3> chunk{1, 1, 1};
  /// The points in one rank's file, or 0 if there is one file. Reads that follow one another should
  /// stay in the same files.
  std::array<Index, 3> pointsInFile{};
};

/// Opens components by their stored names, in one snapshot, particle file or frame of a slice.
using Source = std::function<std::unique_ptr<Components>(const std::vector<std::string>& names)>;

} // namespace simhdf::pencil
