#include "Library/Vtkhdf/CellChecks.h"

#include "Library/Base/Threads.h"
#include "Library/System/Processor.h"

#include <algorithm>
#include <array>
#include <limits>

namespace simhdf::vtkhdf
{
namespace
{

/// The numbers of points that a cell can have, by VTK's code for its type. Empty if not known.
constexpr auto cellSizes = []
{
  std::array<Range, 256> sizes{};
  constexpr int exact[][2] = {{0, 0}, {1, 1}, {3, 2}, {5, 3}, {8, 4}, {9, 4}, {10, 4}, {11, 8},
    {12, 8}, {13, 6}, {14, 5}, {15, 10}, {16, 12}, {21, 3}, {22, 6}, {23, 8}, {24, 10}, {25, 20},
    {26, 15}, {27, 13}, {28, 9}, {29, 27}, {30, 6}, {31, 12}, {32, 18}, {33, 24}, {34, 7}, {35, 4},
    {37, 19}};
  constexpr int atLeast[][2] = {{2, 0}, {4, 0}, {6, 0}, {7, 0}, {36, 0}, {41, 0}, {42, 0}, {68, 2},
    {69, 3}, {70, 4}, {71, 4}, {72, 8}, {73, 6}, {75, 2}, {76, 3}, {77, 4}, {78, 4}, {79, 8},
    {80, 6}};
  for (const auto& [type, points] : exact)
  {
    sizes[type] = {points, points + 1};
  }
  for (const auto& [type, points] : atLeast)
  {
    sizes[type] = {points, std::numeric_limits<Index>::max()};
  }
  return sizes;
}();

template <class Function>
void withIds(const IdArray& array, const Function& function)
{
  if (array.type == ValueType::Int32)
  {
    function(static_cast<const std::int32_t*>(array.values));
    return;
  }
  function(static_cast<const std::int64_t*>(array.values));
}

template <class Id>
SIMHDF_WIDE_LOOP bool areWithin(const Id* ids, Index count, Range allowed)
{
  Id least = std::numeric_limits<Id>::max();
  Id most = std::numeric_limits<Id>::min();
  for (Index i = 0; i < count; ++i)
  {
    least = std::min(least, ids[i]);
    most = std::max(most, ids[i]);
  }
  return allowed.contains(Index{least}) && allowed.contains(Index{most});
}

struct Checker
{
  const PartCells& cells;
  const h5::Place& place;

  /// Calls `checkSize(list, size)` for each list. `list` and `item` are the words for messages.
  template <class CheckSize>
  void checkLists(const IdLists& lists, Index listCount, Index itemCount, const char* list,
    const char* item, const CheckSize& checkSize) const
  {
    const Index first = cells.firstId;
    if (lists.offsets.count != listCount + 1)
    {
      place.fail(text("has ", lists.offsets.count, " offsets for the ", item, "s of ", listCount,
        ' ', list, "s, not ", listCount + 1));
    }
    withIds(lists.offsets,
      [&](const auto* offsets)
      {
        if (offsets[0] != first || offsets[listCount] != first + lists.ids.count)
        {
          place.fail(text("has offsets from ", offsets[0], " to ", offsets[listCount], " for the ",
            item, "s of its ", list, "s, not from ", first, " to ", first + lists.ids.count));
        }
        parallelForBlocks({0, listCount},
          [&](Range some)
          {
            for (Index i = some.begin; i < some.end; ++i)
            {
              if (offsets[i + 1] < offsets[i] || offsets[i] < first)
              {
                place.fail(text("has offsets that decrease at ", list, ' ', first + i));
              }
              checkSize(i, Index{offsets[i + 1]} - offsets[i]);
            }
          });
      });
    checkIds(lists.ids, {first, first + itemCount}, list, item);
  }

  void checkIds(const IdArray& array, Range allowed, const char* list, const char* item) const
  {
    withIds(array,
      [&](const auto* ids)
      {
        parallelForBlocks(
          {0, array.count},
          [&](Range some)
          {
            if (!areWithin(ids + some.begin, some.size(), allowed))
            {
              const Index id = *std::find_if_not(ids + some.begin, ids + some.end,
                [&](Index candidate) { return allowed.contains(candidate); });
              place.fail(text("has a ", list, " with the ", item, " number ", id,
                ", which is out of range: there are ", allowed.size(), ' ', item,
                "s, counted from ", allowed.begin));
            }
          },
          1 << 20);
      });
  }
};

} // namespace

bool isKnownCellType(std::uint8_t type)
{
  return !cellSizes[type].empty();
}

void checkCells(const PartCells& cells, const h5::Place& place)
{
  const Checker checker{cells, place};
  const bool hasFaces = cells.cellFaces.offsets.count > 0;
  const auto failFor = [&](Index cell, const std::string& cause)
  {
    place.fail(text("has the cell ", cells.firstId + cell, " of type ", +cells.types[cell], cause));
  };

  checker.checkLists(cells.cellPoints, cells.cellCount, cells.pointCount, "cell", "point",
    [&](Index cell, Index size)
    {
      const Range allowed = cellSizes[cells.types[cell]];
      if (!allowed.contains(size) && !allowed.empty())
      {
        failFor(cell,
          text(" with ", size, " points, but that type needs ",
            allowed.size() > 1 ? "at least " : "", allowed.begin));
      }
      if (cells.types[cell] == polyhedronType && !hasFaces)
      {
        failFor(cell, ", a polyhedron, but no faces");
      }
    });
  if (!hasFaces)
  {
    return;
  }
  const Index faceCount = std::max<Index>(cells.facePoints.offsets.count - 1, 0);
  checker.checkLists(cells.cellFaces, cells.cellCount, faceCount, "cell", "face",
    [&](Index cell, Index size)
    {
      if (cells.types[cell] == polyhedronType && size == 0)
      {
        failFor(cell, ", a polyhedron, but no faces");
      }
    });
  checker.checkLists(cells.facePoints, faceCount, cells.pointCount, "face", "point",
    [&](Index face, Index size)
    {
      if (size < 3)
      {
        place.fail(text("has the face ", cells.firstId + face, " with only ", size, " points"));
      }
    });
}

} // namespace simhdf::vtkhdf
