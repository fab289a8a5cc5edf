#include "Readers/H5cPartition/AxisOrder.h"

#include "Library/Base/KnownSize.h"
#include "Library/Base/Threads.h"

#include <cstring>

namespace simhdf::h5c
{
namespace
{

/// `steps` are those in `source`, in tuples, along x, y and z.
template <class Size>
void copyWithXFastest(const std::byte* source, const std::array<Index, 3>& steps, const Box& whole,
  std::byte* target, Size tupleBytes)
{
  // Both sides of a tile then stay in the cache.
  constexpr Index edge = 32;
  const std::vector<Slab> tiles = latticeCells(whole.slab(), {edge, edge, edge});
  parallelFor(static_cast<Index>(tiles.size()),
    [&](Index number)
    {
      const Slab tile = intersection(tiles[number], whole.slab());
      for (Index j = tile[1].begin; j < tile[1].end; ++j)
      {
        for (Index k = tile[0].begin; k < tile[0].end; ++k)
        {
          const std::byte* from = source + (j * steps[1] + k * steps[2]) * tupleBytes;
          std::byte* to = target + whole.offsetOf(0, j, k) * tupleBytes;
          for (Index i = tile[2].begin; i < tile[2].end; ++i)
          {
            std::memcpy(to + i * tupleBytes, from + i * steps[0] * tupleBytes, tupleBytes);
          }
        }
      }
    });
}

} // namespace

StridedBox AxisOrder::asStored(const StridedBox& box) const
{
  StridedBox stored;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    stored.bounds[axis] = box.bounds[directions[axis]];
    stored.stride[axis] = box.stride[directions[axis]];
  }
  return stored;
}

ArrayPointer AxisOrder::forVtk(ArrayPointer stored, const StridedBox& box) const
{
  if (isThatOfVtk())
  {
    return stored;
  }
  std::array<Index, 3> steps{};
  Index step = 1;
  for (const std::size_t direction : directions)
  {
    steps[direction] = std::exchange(step, step * box.count(direction));
  }
  const ValueType type = valueTypeOf(stored).value();
  ArrayPointer values = newArray(type, box.volume(), stored->GetNumberOfComponents());
  values->SetName(stored->GetName());
  values->CopyComponentNames(stored);
  withKnownSize(sizeOf(type) * stored->GetNumberOfComponents(),
    [&](auto tupleBytes)
    {
      copyWithXFastest(bytesOf(stored), steps,
        Box::ofSize(box.count(0), box.count(1), box.count(2)), bytesOf(values), tupleBytes);
    });
  return values;
}

} // namespace simhdf::h5c
