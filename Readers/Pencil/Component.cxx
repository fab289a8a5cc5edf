#include "Readers/Pencil/Component.h"

#include "Library/Base/Limits.h"

namespace simhdf::pencil
{
namespace
{

std::shared_ptr<const h5::SlabReader> readerOf(const h5::Dataset& dataset, const Shape& expected)
{
  if (dataset.shape() != expected)
  {
    dataset.fail(
      "has the shape " + toString(dataset.shape()) + ", but the grid needs " + toString(expected));
  }
  return std::make_shared<const h5::SlabReader>(dataset);
}

} // namespace

Component::Component(const h5::Group& root, const Snapshot& snapshot, const std::string& name)
{
  if (snapshot.kind == Snapshot::Kind::Indexed)
  {
    addIndexed(root, snapshot, name);
    return;
  }
  const Box box = snapshot.interior.grown(snapshot.ghosts);
  patches_.push_back({readerOf(root.dataset("data/" + name), storedShape(box)), {}, box});
}

void Component::addIndexed(const h5::Group& root, const Snapshot& snapshot, const std::string& name)
{
  const auto data = std::make_shared<const h5::SlabReader>(root.dataset("data"));
  const Shape& shape = data->dataset().shape();
  const Index count = shape.at(shape.size() - 4);
  const h5::Dataset tag = root.dataset("tags/" + name);
  const Index number = tag.integer();
  if (number < 1 || number > count)
  {
    tag.fail(text("is ", number, ", out of the range 1 to ", count, " of the variables in /data"));
  }

  if (shape.size() == 4)
  {
    patches_.push_back({data, {number - 1}, snapshot.interior});
  }
  else if (shape[0] * shape[1] * shape[2] > limits::membersOfGroup)
  {
    data->dataset().fail(text("has more blocks than the limit of ", limits::membersOfGroup));
  }
  else
  {
    const Shape block(shape.begin() + 4, shape.end());
    for (const Slab& at : latticeCells(snapshot.interior.slab(), block))
    {
      patches_.push_back(
        {data, {at[0].begin / block[0], at[1].begin / block[1], at[2].begin / block[2], number - 1},
          {{at[2], at[1], at[0]}}});
    }
  }
  if (root.has("ghost"))
  {
    addGhostZones(root, snapshot, number - 1, count);
  }
}

void Component::addGhostZones(
  const h5::Group& root, const Snapshot& snapshot, Index variable, Index count)
{
  // The x zones take all corners and edges that they can, then the y zones, and z has bare faces.
  Box rest = snapshot.interior.grown(snapshot.ghosts);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    Box lower = rest;
    Box upper = rest;
    lower[axis].end = snapshot.interior[axis].begin;
    upper[axis].begin = snapshot.interior[axis].end;
    Shape shape = storedShape(lower);
    shape.insert(shape.begin(), {2, count});
    const auto zones = readerOf(root.dataset(text("ghost/", "xyz"[axis])), shape);
    patches_.push_back({zones, {0, variable}, lower});
    patches_.push_back({zones, {1, variable}, upper});
    rest[axis] = snapshot.interior[axis];
  }
}

Index Component::grain(std::size_t axis) const
{
  return interior().grain(interior().dataset().shape().size() - 1 - axis);
}

void Component::read(const Box& box, ValueType type, void* values, const Box& held) const
{
  for (const Patch& patch : patches_)
  {
    const Box part = intersection(box, patch.box);
    const auto inDataset = [&](const Box& inGrid)
    {
      Slab slab = inGrid.relativeTo(patch.box).slab();
      for (auto index = patch.leading.rbegin(); index != patch.leading.rend(); ++index)
      {
        slab.insert(slab.begin(), {*index, *index + 1});
      }
      return slab;
    };
    if (!part.empty())
    {
      patch.reader->readAs(type, inDataset(part), values, inDataset(held));
    }
  }
}

} // namespace simhdf::pencil
