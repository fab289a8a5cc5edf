/**
 * One stored scalar or component of a snapshot, in whichever layout, read by boxes of the grid.
 *
 *   const Component ux(root, snapshot, "ux");
 *   ux.read(box, ValueType::Float64, values, box);
 *
 * Index 0 is the first interior point. Any thread may read, and several at once.
 */
#pragma once

#include "Library/Hdf5/SlabReader.h"
#include "Readers/Pencil/Snapshot.h"

#include <memory>

namespace simhdf::pencil
{

class Component
{
public:
  /// Checks the shapes, and the tag in the indexed layout.
  Component(const h5::Group& root, const Snapshot& snapshot, const std::string& name);

  ValueType type() const { return interior().type(); }
  const h5::Place& place() const { return interior().dataset().place(); }

  /// Boxes cost the least to read when they start and end at multiples of this along `axis`.
  Index grain(std::size_t axis) const;

  /// Fills the part `box` of a buffer of `type` that holds `held`.
  void read(const Box& box, ValueType type, void* values, const Box& held) const;

private:
  /// A box of the grid that is the last three axes of a dataset, at these indices of the others.
  struct Patch
  {
    std::shared_ptr<const h5::SlabReader> reader;
    Shape leading;
    Box box;
  };

  const h5::SlabReader& interior() const { return *patches_.front().reader; }
  void addIndexed(const h5::Group& root, const Snapshot& snapshot, const std::string& name);
  void addGhostZones(const h5::Group& root, const Snapshot& snapshot, Index variable, Index count);

  std::vector<Patch> patches_;
};

} // namespace simhdf::pencil
