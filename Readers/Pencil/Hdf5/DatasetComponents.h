/**
 * Components whose values are in HDF5 datasets.
 *
 *   DatasetComponents components;
 *   components.add({wholeDataset(root.dataset("data/ux"), box, {true, true, true})});
 */
#pragma once

#include "Library/Hdf5/SlabReader.h"
#include "Readers/Pencil/Components.h"

namespace simhdf::pencil
{

/// A box of the grid that is the last axes of a dataset.
struct Patch
{
  std::shared_ptr<const h5::SlabReader> reader;
  /// The indices along the dataset's other axes.
  Shape leading;
  Box box;
  /// Which of x, y and z the dataset has. The box is one point thick along the others.
  std::array<bool, 3> hasAxis{true, true, true};
};

/// Throws unless the dataset has this shape.
std::shared_ptr<const h5::SlabReader> readerOf(const h5::Dataset& dataset, const Shape& expected);

/// Throws unless the dataset has the shape of `box`.
Patch wholeDataset(const h5::Dataset& dataset, const Box& box, const std::array<bool, 3>& hasAxis);

class DatasetComponents : public Components
{
public:
  /// Adds the next component. Its first patch is in the interior.
  void add(std::vector<Patch> patches);

  void read(
    const Box& box, ValueType as, void* values, const Box& held, Buffer& scratch) const override;

private:
  std::vector<std::vector<Patch>> components_;
};

} // namespace simhdf::pencil
