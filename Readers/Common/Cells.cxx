#include "Readers/Common/Cells.h"

#include "Core/VtkVersions.h"
#include "Library/Base/Threads.h"
#include "Library/System/Memory.h"
#include "Readers/Common/Attributes.h"

#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkTypeInt32Array.h>
#include <vtkTypeInt64Array.h>
#include <vtkUnstructuredGrid.h>

#include <cstring>

namespace simhdf
{
namespace
{

/// 0, `step`, 2 `step` and so on.
Buffer multiplesOf(Index step, Index count, ValueType idType)
{
  Buffer memory(count, sizeOf(idType));
  withIdType(idType,
    [&](auto zero)
    {
      using Id = decltype(zero);
      parallelForBlocks(
        {0, count},
        [step, ids = memory.as<Id>()](Range block)
        {
          os::touchPages(ids + block.begin, block.size() * Index{sizeof(Id)});
          for (Index i = block.begin; i < block.end; ++i)
          {
            ids[i] = static_cast<Id>(i) * static_cast<Id>(step);
          }
        },
        Index{1} << 20);
    });
  return memory;
}

/// vtkCellArray copies its input, unless that has one of these two classes.
ArrayPointer idArrayOf(Buffer memory, ValueType idType)
{
  ArrayPointer array = idType == ValueType::Int32
    ? ArrayPointer(vtkSmartPointer<vtkTypeInt32Array>::New())
    : ArrayPointer(vtkSmartPointer<vtkTypeInt64Array>::New());
  adopt(array, std::move(memory));
  return array;
}

} // namespace

ValueType idTypeFor(std::initializer_list<Index> counts)
{
  return std::max(counts) < INT32_MAX ? ValueType::Int32 : ValueType::Int64;
}

vtkSmartPointer<vtkCellArray> cellArrayOf(Buffer offsets, Buffer ids, ValueType idType)
{
  auto lists = vtkSmartPointer<vtkCellArray>::New();
  lists->SetData(idArrayOf(std::move(offsets), idType), idArrayOf(std::move(ids), idType));
  return lists;
}

UniformCells::UniformCells(Buffer connectivity, ValueType idType, int cellType, int pointsPerCell)
  : types_(vtkSmartPointer<vtkUnsignedCharArray>::New())
{
  const Index count = connectivity.size() / sizeOf(idType) / pointsPerCell;
  cells_ =
    cellArrayOf(multiplesOf(pointsPerCell, count + 1, idType), std::move(connectivity), idType);
  Buffer types(count);
  std::memset(types.data(), cellType, count);
  adopt(types_, std::move(types));
}

UniformCells UniformCells::vertices(Index count)
{
  const ValueType idType = idTypeFor({count});
  return {multiplesOf(1, count, idType), idType, VTK_VERTEX, 1};
}

void UniformCells::putInto(vtkUnstructuredGrid* grid) const
{
  versions::setCells(grid, types_.Get(), cells_.Get());
}

void addVertices(
  const StepRequest& step, const std::string& key, Range points, vtkUnstructuredGrid* grid)
{
  const std::string version = text(points.begin, ' ', points.end);
  const auto vertices = step.cache.get<UniformCells>(
    "vertices " + key, version, [&] { return UniformCells::vertices(points.size()); });
  vertices.putInto(grid);
  if (step.piece.count > 1)
  {
    const auto ids = [&](const std::string& name)
    {
      return step.cache.get<ArrayPointer>(
        name + key, version, [&] { return newIdArray(name, {points}); });
    };
    addGlobalIds(grid->GetPointData(), ids(globalPointIdsName));
    addGlobalIds(grid->GetCellData(), ids(globalCellIdsName));
  }
}

} // namespace simhdf
