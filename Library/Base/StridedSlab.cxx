#include "Library/Base/StridedSlab.h"

#include "Library/Base/KnownSize.h"
#include "Library/Base/Text.h"

#include <cstring>

namespace simhdf
{
namespace
{

/// One axis of a walk through two buffers at once: its length, and a step's size in each.
struct Loop
{
  Index count = 1;
  Index inSource = 1;
  Index inTarget = 1;
};

/// The loops over `part`, outermost first, with those joined that make one longer loop. The last
/// goes through consecutive elements of both buffers, and there are at least two.
std::vector<Loop> loopsOver(const StridedSlab& part, const Shape& source, const Shape& target)
{
  const Shape counts = part.shape();
  std::vector<Loop> loops(1);
  Loop slice;
  for (std::size_t axis = counts.size(); axis-- > 0;)
  {
    const Loop loop{counts[axis], slice.inSource * part.stride[axis], slice.inTarget};
    Loop& inner = loops.back();
    if (loop.inSource == inner.count * inner.inSource &&
      loop.inTarget == inner.count * inner.inTarget)
    {
      inner.count *= loop.count;
    }
    else if (loop.count > 1)
    {
      loops.push_back(loop);
    }
    slice.inSource *= source[axis];
    slice.inTarget *= target[axis];
  }
  loops.resize(std::max<std::size_t>(loops.size(), 2));
  std::reverse(loops.begin(), loops.end());
  return loops;
}

/// Runs all but the last of the loops, and visits the start of each run of the last.
template <class Visit>
void runLoops(const Loop* loop, const Loop* last, Index source, Index target, Visit visit)
{
  const auto [count, inSource, inTarget] = *loop;
  if (loop + 1 == last)
  {
#pragma GCC unroll 8
    for (Index i = 0; i < count; ++i)
    {
      visit(source + i * inSource, target + i * inTarget);
    }
    return;
  }
  for (Index i = 0; i < count; ++i)
  {
    runLoops(loop + 1, last, source + i * inSource, target + i * inTarget, visit);
  }
}

} // namespace

Shape StridedSlab::shape() const
{
  Shape counts = shapeOf(bounds);
  std::transform(counts.begin(), counts.end(), stride.begin(), counts.begin(), divideRoundingUp);
  return counts;
}

bool StridedSlab::isDense() const
{
  return shape() == shapeOf(bounds);
}

Slab StridedSlab::positionsWithin(const Slab& slab) const
{
  Slab positions = intersection(bounds, slab);
  for (std::size_t axis = 0; axis < positions.size(); ++axis)
  {
    const Range common = positions[axis].shifted(-bounds[axis].begin);
    positions[axis] = {
      divideRoundingUp(common.begin, stride[axis]), divideRoundingUp(common.end, stride[axis])};
  }
  return positions;
}

StridedSlab StridedSlab::at(const Slab& positions) const
{
  StridedSlab part = *this;
  for (std::size_t axis = 0; axis < positions.size(); ++axis)
  {
    const Index first = bounds[axis].begin + positions[axis].begin * stride[axis];
    const Index count = positions[axis].size();
    part.bounds[axis] = {first, count > 0 ? first + (count - 1) * stride[axis] + 1 : first};
  }
  return part;
}

std::string toString(const StridedBox& box)
{
  return text(
    toString(box.bounds), " every ", toString(Shape(box.stride.begin(), box.stride.end())));
}

void forEachRun(
  const StridedSlab& part, const Slab& whole, const std::function<void(Index, Index)>& visit)
{
  if (volume(part.bounds) > 0)
  {
    const std::vector<Loop> loops = loopsOver(part, shapeOf(whole), part.shape());
    runLoops(loops.data(), &loops.back(), offsetOf(part.bounds, whole), 0,
      [&](Index offset, Index) { visit(offset, loops.back().count); });
  }
}

void copyStrided(const StridedSlab& wanted, const void* source, const Slab& sourceSlab,
  void* target, Index elementSize)
{
  const Slab positions = wanted.positionsWithin(sourceSlab);
  if (volume(positions) == 0)
  {
    return;
  }
  const StridedSlab part = wanted.at(positions);
  const std::vector<Loop> loops = loopsOver(part, shapeOf(sourceSlab), wanted.shape());
  const auto copyRuns = [&](auto bytes)
  {
    runLoops(loops.data(), &loops.back(), offsetOf(part.bounds, sourceSlab),
      offsetOf(positions, wholeSlab(wanted.shape())),
      [=](Index from, Index to)
      {
        std::memcpy(static_cast<char*>(target) + to * elementSize,
          static_cast<const char*>(source) + from * elementSize, bytes);
      });
  };
  withKnownSize(loops.back().count * elementSize, copyRuns);
}

} // namespace simhdf
