#include "Library/Base/Slab.h"

#include <cstring>
#include <limits>

namespace simhdf
{
namespace
{

/// Steps `position` through the leading axes of `slab`, last axis fastest. False after the last.
bool advance(Shape& position, const Slab& slab)
{
  for (std::size_t axis = position.size(); axis-- > 0;)
  {
    if (++position[axis] < slab[axis].end)
    {
      return true;
    }
    position[axis] = slab[axis].begin;
  }
  return false;
}

Shape firstPosition(const Slab& slab, std::size_t axes)
{
  Shape position(axes);
  for (std::size_t axis = 0; axis < axes; ++axis)
  {
    position[axis] = slab[axis].begin;
  }
  return position;
}

Shape stridesOf(const Slab& slab)
{
  Shape strides(slab.size(), 1);
  for (std::size_t axis = slab.size(); axis-- > 1;)
  {
    strides[axis - 1] = strides[axis] * slab[axis].size();
  }
  return strides;
}

template <class Visit>
void visitRuns(const Slab& part, const Slab& first, const Slab& second, const Visit& visit)
{
  if (volume(part) == 0)
  {
    return;
  }
  const Index length = std::min(runLength(part, first), runLength(part, second));
  std::size_t outerAxes = part.size();
  for (Index covered = 1; outerAxes > 0 && covered * part[outerAxes - 1].size() <= length;)
  {
    covered *= part[--outerAxes].size();
  }
  const Index firstStart = offsetOf(part, first);
  const Index secondStart = offsetOf(part, second);
  if (outerAxes == 0)
  {
    visit(firstStart, secondStart, length);
    return;
  }

  const Shape firstStrides = stridesOf(first);
  const Shape secondStrides = stridesOf(second);
  const std::size_t inner = outerAxes - 1;
  Shape position = firstPosition(part, inner);
  do
  {
    Index inFirst = firstStart;
    Index inSecond = secondStart;
    for (std::size_t axis = 0; axis < inner; ++axis)
    {
      inFirst += (position[axis] - part[axis].begin) * firstStrides[axis];
      inSecond += (position[axis] - part[axis].begin) * secondStrides[axis];
    }
    const Index count = part[inner].size();
    const Index firstStride = firstStrides[inner];
    const Index secondStride = secondStrides[inner];
    for (Index i = 0; i < count; ++i)
    {
      visit(inFirst + i * firstStride, inSecond + i * secondStride, length);
    }
  } while (advance(position, part));
}

} // namespace

Slab wholeSlab(const Shape& shape)
{
  Slab slab;
  for (const Index size : shape)
  {
    slab.push_back({0, size});
  }
  return slab;
}

Slab rowsOf(const Shape& shape, Range rows)
{
  Slab slab = wholeSlab(shape);
  slab.at(0) = rows;
  return slab;
}

Shape shapeOf(const Slab& slab)
{
  Shape shape;
  for (const Range range : slab)
  {
    shape.push_back(range.size());
  }
  return shape;
}

Slab intersection(const Slab& a, const Slab& b)
{
  Slab common(a.size());
  for (std::size_t axis = 0; axis < a.size(); ++axis)
  {
    common[axis] = intersection(a[axis], b[axis]);
  }
  return common;
}

bool contains(const Slab& outer, const Slab& inner)
{
  return outer.size() == inner.size() &&
    (volume(inner) == 0 || intersection(outer, inner) == inner);
}

Index volume(const Shape& shape)
{
  Index product = 1;
  for (const Index size : shape)
  {
    if (__builtin_mul_overflow(product, size, &product))
    {
      product = std::numeric_limits<Index>::max();
    }
  }
  return product;
}

Index volume(const Slab& slab)
{
  return volume(shapeOf(slab));
}

std::string toString(const Shape& shape)
{
  std::string sizes;
  for (const Index size : shape)
  {
    sizes += (sizes.empty() ? "" : ", ") + std::to_string(size);
  }
  return "(" + sizes + ")";
}

Index offsetOf(const Slab& part, const Slab& whole)
{
  Index offset = 0;
  for (std::size_t axis = 0; axis < part.size(); ++axis)
  {
    offset = offset * whole[axis].size() + (part[axis].begin - whole[axis].begin);
  }
  return offset;
}

Index runLength(const Slab& part, const Slab& whole)
{
  Index length = 1;
  for (std::size_t axis = part.size(); axis-- > 0;)
  {
    length *= part[axis].size();
    if (part[axis] != whole[axis])
    {
      break;
    }
  }
  return length;
}

void forEachRun(const Slab& part, const Slab& first, const Slab& second,
  const std::function<void(Index, Index, Index)>& visit)
{
  visitRuns(part, first, second, visit);
}

void copySlab(const Slab& part, const void* source, const Slab& sourceSlab, void* target,
  const Slab& targetSlab, Index elementSize)
{
  const auto copyRuns = [&](auto bytesOfRun)
  {
    visitRuns(part, sourceSlab, targetSlab,
      [=](Index from, Index to, Index length)
      {
        std::memcpy(static_cast<char*>(target) + to * elementSize,
          static_cast<const char*>(source) + from * elementSize, bytesOfRun(length));
      });
  };
  // Columns of vectors move one value at a time; a size known to the compiler saves a call for
  // each.
  switch (std::min(runLength(part, sourceSlab), runLength(part, targetSlab)) * elementSize)
  {
    case 4:
      return copyRuns([](Index) { return 4; });
    case 8:
      return copyRuns([](Index) { return 8; });
    default:
      return copyRuns([=](Index length) { return length * elementSize; });
  }
}

std::vector<Slab> latticeCells(const Slab& slab, const Shape& cell)
{
  std::vector<Slab> cells;
  if (volume(slab) == 0)
  {
    return cells;
  }
  Slab lattice(slab.size());
  for (std::size_t axis = 0; axis < slab.size(); ++axis)
  {
    const auto cellOf = [&](Index index)
    { return index / cell[axis] - (index % cell[axis] < 0 ? 1 : 0); };
    lattice[axis] = {cellOf(slab[axis].begin), cellOf(slab[axis].end - 1) + 1};
  }
  Shape position = firstPosition(lattice, lattice.size());
  do
  {
    Slab& next = cells.emplace_back(slab.size());
    for (std::size_t axis = 0; axis < slab.size(); ++axis)
    {
      next[axis] = {position[axis] * cell[axis], (position[axis] + 1) * cell[axis]};
    }
  } while (advance(position, lattice));
  return cells;
}

} // namespace simhdf
