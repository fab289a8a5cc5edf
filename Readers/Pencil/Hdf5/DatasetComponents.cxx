#include "Readers/Pencil/Hdf5/DatasetComponents.h"

namespace simhdf::pencil
{
namespace
{

/// A box of the grid, in the indices of the patch's dataset.
Slab inDataset(const Patch& patch, const Box& box)
{
  Slab slab;
  for (const Index index : patch.leading)
  {
    slab.push_back({index, index + 1});
  }
  const Box relative = box.relativeTo(patch.box);
  for (std::size_t axis = 3; axis-- > 0;)
  {
    if (patch.hasAxis[axis])
    {
      slab.push_back(relative[axis]);
    }
  }
  return slab;
}

} // namespace

std::shared_ptr<const h5::SlabReader> readerOf(const h5::Dataset& dataset, const Shape& expected)
{
  if (dataset.shape() != expected)
  {
    dataset.fail("has the shape " + toString(dataset.shape()) + ", not " + toString(expected));
  }
  return std::make_shared<const h5::SlabReader>(dataset);
}

Patch wholeDataset(const h5::Dataset& dataset, const Box& box, const std::array<bool, 3>& hasAxis)
{
  Patch patch{nullptr, {}, box, hasAxis};
  patch.reader = readerOf(dataset, shapeOf(inDataset(patch, box)));
  return patch;
}

void DatasetComponents::add(std::vector<Patch> patches)
{
  const Patch& first = patches.front();
  const h5::Dataset& dataset = first.reader->dataset();
  if (components_.empty())
  {
    place = dataset.place();
    type = dataset.type();
    std::size_t datasetAxis = dataset.shape().size();
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      chunk[axis] = first.hasAxis[axis] ? first.reader->grain(--datasetAxis) : 1;
    }
  }
  else if (dataset.type() != type)
  {
    type = ValueType::Float64;
  }
  components_.push_back(std::move(patches));
}

void DatasetComponents::read(
  const Box& box, ValueType as, void* values, const Box& held, Buffer&) const
{
  auto* target = static_cast<std::byte*>(values);
  for (const std::vector<Patch>& patches : components_)
  {
    for (const Patch& patch : patches)
    {
      if (const Box part = intersection(box, patch.box); !part.empty())
      {
        patch.reader->readAs(as, inDataset(patch, part), target, inDataset(patch, held));
      }
    }
    target += held.volume() * sizeOf(as);
  }
}

} // namespace simhdf::pencil
