#include "Readers/Pencil/GridValues.h"

#include "Core/ArrayReading.h"
#include "Library/Base/Threads.h"
#include "Library/System/Memory.h"
#include "Readers/Pencil/Derived/Curl.h"

#include <limits>

namespace simhdf::pencil
{
namespace
{

Box boxOf(const Slab& slab)
{
  return {{slab[2], slab[1], slab[0]}};
}

/// Cuts a box at the multiples of `size`, in the order of its points. 0 leaves an axis whole.
std::vector<Box> cut(const Box& box, const std::array<Index, 3>& size)
{
  Box shifted = box;
  Shape cell(3);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    shifted[axis] = size[axis] > 0 ? box[axis] : Range{0, 1};
    cell[2 - axis] = std::max<Index>(size[axis], 1);
  }
  std::vector<Box> parts;
  for (const Slab& slab : latticeCells(shifted.slab(), cell))
  {
    Box& part = parts.emplace_back(intersection(boxOf(slab), shifted));
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      part[axis] = size[axis] > 0 ? part[axis] : box[axis];
    }
  }
  return parts;
}

ValueType floatTypeFor(const Components& components)
{
  return components.type == ValueType::Float32 ? ValueType::Float32 : ValueType::Float64;
}

/// Gives stored components as Curl gives derived ones.
template <class Real>
class StoredRows
{
public:
  StoredRows(const Components& components, Index count)
    : components_(components)
    , count_(count)
  {
  }

  void load(const Box& box)
  {
    box_ = box;
    volume_ = box.volume();
    values_.reserve(count_ * volume_ * Index{sizeof(Real)});
    components_.read(box, valueTypeOf<Real>(), values_.data(), box, scratch_);
  }

  LocalValues<Real> row(Index j, Index k) const
  {
    return {values_.as<Real>() + box_.offsetOf(box_[0].begin, j, k), box_[0].size(), volume_};
  }

private:
  const Components& components_;
  Index count_;
  Box box_;
  Index volume_ = 0;
  Buffer values_;
  Buffer scratch_;
};

/// Maps the pages of one plane of a tile, if its rows follow one another in the result.
void touchPlane(std::byte* result, const Box& whole, const Box& tile, Index k, Index tupleBytes)
{
  if (tile[0] == whole[0])
  {
    os::touchPages(result + whole.offsetOf(0, tile[1].begin, k) * tupleBytes,
      tile[0].size() * tile[1].size() * tupleBytes);
  }
}

} // namespace

GridValues::GridValues(
  const Snapshot& snapshot, const View& view, const Source& source, const StridedBox& wanted)
  : snapshot_(snapshot)
  , view_(view)
  , source_(source)
  , wanted_(wanted)
  , result_(Box::ofSize(wanted.count(0), wanted.count(1), wanted.count(2)))
{
}

std::vector<GridValues::Tile> GridValues::tiles(
  const Box& available, const Components& components, std::array<Index, 3> size, Index margin) const
{
  const Index rowBytes = wanted_.bounds[0].size() * sizeOf(components.type);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    // With a stride, planes and long runs of rows that nothing needs are skipped.
    const Index skipped = wanted_.stride[axis] - 1 - 2 * margin;
    const bool skips = axis == 2 ? skipped > 0 : axis == 1 && skipped * rowBytes > (16 << 10);
    const Index chunk = components.chunk[axis];
    size[axis] = size[axis] == 0 ? 0 : std::max<Index>(1, skips ? 1 : size[axis] / chunk) * chunk;
  }
  // Tiles that follow one another stay within a few of the ranks' files.
  constexpr Index filesAlongX = 8;
  std::array<Index, 3> group = components.pointsInFile;
  group[0] *= filesAlongX;

  std::vector<Tile> all;
  for (const WrappedBox& part : view_.wrap(wanted_.bounds, available))
  {
    const StridedSlab wanted{part.inSource(wanted_.bounds).slab(), wanted_.slab().stride};
    for (const Box& files : cut(part.source, group))
    {
      for (const Box& tile : cut(files, size))
      {
        if (const Slab positions = wanted.positionsWithin(tile.slab()); volume(positions) > 0)
        {
          all.push_back({{boxOf(wanted.at(positions).bounds), wanted_.stride}, boxOf(positions)});
        }
      }
    }
  }
  return all;
}

std::vector<GridValues::Tile> GridValues::storedTiles(
  const Components& components, Index tupleBytes) const
{
  const Index rowsInFile = components.pointsInFile[1];
  const Index allRows = std::max<Index>(1, wanted_.bounds[1].size());
  const Index rowsInPlane = rowsInFile > 0 ? std::min(rowsInFile, allRows) : allRows;
  const Index tuples = h5::tileBytes / tupleBytes;
  const Index columns = std::max<Index>(1, wanted_.bounds[0].size());
  const Index rows = std::max<Index>(1, tuples / columns);
  return tiles(view_.stored, components,
    {columns > tuples ? tuples : 0, rows < rowsInPlane ? rows : 0,
      std::max<Index>(1, rows / rowsInPlane)},
    0);
}

ArrayPointer GridValues::scalar(const Components& component) const
{
  const ValueType type = component.type;
  ArrayPointer array = newArrayFor(component.place, type, wanted_.volume(), 1);
  std::byte* result = bytesOf(array);
  const std::vector<Tile> all = storedTiles(component, sizeOf(type));
  const bool isDense = wanted_.slab().isDense();
  parallelForRuns(static_cast<Index>(all.size()),
    [&](Range run)
    {
      Buffer dense;
      Buffer scratch;
      for (Index i = run.begin; i < run.end; ++i)
      {
        const Box& box = all[i].source.bounds;
        const Box& target = all[i].target;
        // All the wanted points, moved so that they meet the tile's source.
        StridedBox wanted = wanted_;
        for (std::size_t axis = 0; axis < 3; ++axis)
        {
          wanted.bounds[axis] =
            wanted.bounds[axis].shifted(box[axis].begin - wanted_.at(axis, target[axis].begin));
        }
        if (isDense)
        {
          component.read(box, type, result, wanted.bounds, scratch);
          continue;
        }
        component.read(box, type, dense.reserve(box.volume() * sizeOf(type)), box, scratch);
        copyStrided(wanted.slab(), dense.data(), box.slab(), result, sizeOf(type));
      }
    });
  return array;
}

template <class MakeRows>
void GridValues::join(const std::vector<Tile>& tiles, Index stripRows, vtkDataArray* array,
  const MakeRows& makeRows) const
{
  const int components = array->GetNumberOfComponents();
  std::byte* result = bytesOf(array);
  const auto joinRun = [&](auto zero, Range run)
  {
    using Real = decltype(zero);
    auto rows = makeRows(zero);
    for (Index number = run.begin; number < run.end; ++number)
    {
      const auto& [source, target] = tiles[number];
      // Clearing new pages would push the loaded values out of the cache, so it comes first.
      for (Index k = target[2].begin; k < target[2].end; ++k)
      {
        touchPlane(result, result_, target, k, components * sizeof(Real));
      }
      rows.load(source.bounds);
      for (const Box& strip : cut(target.relativeTo(target), {0, stripRows, 0}))
      {
        for (Index plane = 0; plane < strip[2].end; ++plane)
        {
          for (Index row = strip[1].begin; row < strip[1].end; ++row)
          {
            const Index j = source.at(1, row);
            const Index k = source.at(2, plane);
            LocalValues<Real> local = rows.row(j, k);
            local.count = target[0].size();
            local.pointStride = source.stride[0];
            const Index position =
              result_.offsetOf(target[0].begin, target[1].begin + row, target[2].begin + plane);
            Frame(view_.turnedFrom, snapshot_.axes[1].at(j), snapshot_.axes[2].at(k))
              .toCartesian(
                components, local, reinterpret_cast<Real*>(result) + position * components);
          }
        }
      }
    }
  };
  withFloatType(valueTypeOf(array).value(),
    [&](auto zero)
    { parallelForRuns(static_cast<Index>(tiles.size()), [&](Range run) { joinRun(zero, run); }); });
}

ArrayPointer GridValues::stored(const Variable& variable) const
{
  const std::unique_ptr<Components> components = source_(variable.components);
  const int count = static_cast<int>(variable.components.size());
  if (count == 1)
  {
    return scalar(*components);
  }
  const ValueType type = floatTypeFor(*components);
  ArrayPointer array = newArrayFor(components->place, type, wanted_.volume(), count);
  join(storedTiles(*components, count * sizeOf(type)), 0, array,
    [&](auto zero) { return StoredRows<decltype(zero)>(*components, count); });
  return array;
}

ArrayPointer GridValues::curl(const CurlRules& rules) const
{
  const std::unique_ptr<Components> components = source_(rules.vector->components);
  const ValueType type = floatTypeFor(*components);
  ArrayPointer array = newArrayFor(components->place, type, wanted_.volume(), 3);
  if (view_.stored != snapshot_.interior)
  {
    withFloatType(type,
      [&](auto zero)
      {
        std::fill_n(valuesOf<decltype(zero)>(array), array->GetNumberOfValues(),
          std::numeric_limits<decltype(zero)>::quiet_NaN());
      });
  }
  // Thick enough that reading the stencil's margin adds less than half.
  constexpr std::array<Index, 3> size{256, 32, 32};
  // Few enough that the planes which a stencil reaches stay in the cache.
  constexpr Index stripRows = 8;
  join(tiles(snapshot_.interior, *components, size, rules.reach), stripRows, array,
    [&](auto zero) { return Curl<decltype(zero)>(rules, snapshot_, view_, *components); });
  return array;
}

} // namespace simhdf::pencil
