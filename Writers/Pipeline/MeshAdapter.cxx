#include "Writers/Pipeline/MeshAdapter.h"

#include "Core/Polyhedra.h"
#include "Core/VtkVersions.h"

#include <vtkCellArray.h>
#include <vtkIdList.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

#include <algorithm>
#include <limits>

namespace simhdf::pipeline
{
namespace
{

class MeshShares
{
public:
  explicit MeshShares(std::vector<ArrayPointer>& kept)
    : kept_(kept)
  {
  }

  Cells cellsOf(const InputPiece& piece)
  {
    Cells cells{piece.points, nullptr, piece.cells};
    if (piece.cells == 0)
    {
      return cells;
    }
    if (auto* grid = vtkUnstructuredGrid::SafeDownCast(piece.data))
    {
      cells.types = valuesOf<std::uint8_t>(keep(plainArray(versions::cellTypesOf(grid))));
      std::tie(cells.offsets, cells.connectivity) = idsOf(grid->GetCells());
      if (const std::optional<Faces> faces = facesOf(grid))
      {
        std::tie(cells.cellFaceOffsets, cells.cellFaces) = idsOf(faces->ofCells);
        std::tie(cells.faceOffsets, cells.faceConnectivity) = idsOf(faces->points);
      }
    }
    else if (auto* surface = vtkPolyData::SafeDownCast(piece.data))
    {
      addSurfaceCells(cells, surface);
    }
    else
    {
      addCellsOneByOne(cells, piece.data);
    }
    return cells;
  }

  /// NaN or 0 for a piece that lacks the array.
  Rows rowsOf(const ArrayReport& array, ArrayPointer values, Index tuples)
  {
    if (values == nullptr)
    {
      values = newArray(array.type.value(), tuples, array.components);
      withType(*array.type,
        [&](auto zero)
        {
          using T = decltype(zero);
          std::fill_n(
            valuesOf<T>(values), tuples * array.components, std::numeric_limits<T>::quiet_NaN());
        });
    }
    return {bytesOf(keep(values)), tuples};
  }

private:
  vtkDataArray* keep(const ArrayPointer& array) { return kept_.emplace_back(array); }

  std::pair<Ids, Ids> idsOf(vtkCellArray* lists)
  {
    const auto idsIn = [&](vtkDataArray* given)
    {
      vtkDataArray* array = keep(plainArray(given));
      return array->GetDataTypeSize() == 4
        ? Ids(valuesOf<std::int32_t>(array), array->GetNumberOfValues())
        : Ids(valuesOf<std::int64_t>(array), array->GetNumberOfValues());
    };
    return {idsIn(lists->GetOffsetsArray()), idsIn(lists->GetConnectivityArray())};
  }

  /// Vertices, lines, polygons and strips, in the order of their cell data.
  void addSurfaceCells(Cells& cells, vtkPolyData* surface)
  {
    const std::array kinds{
      surface->GetVerts(), surface->GetLines(), surface->GetPolys(), surface->GetStrips()};
    // The type for 1, 2, 3, 4 and more points.
    constexpr std::uint8_t types[4][5] = {
      {VTK_VERTEX, VTK_POLY_VERTEX, VTK_POLY_VERTEX, VTK_POLY_VERTEX, VTK_POLY_VERTEX},
      {VTK_POLY_LINE, VTK_LINE, VTK_POLY_LINE, VTK_POLY_LINE, VTK_POLY_LINE},
      {VTK_POLYGON, VTK_POLYGON, VTK_TRIANGLE, VTK_QUAD, VTK_POLYGON},
      {VTK_TRIANGLE_STRIP, VTK_TRIANGLE_STRIP, VTK_TRIANGLE_STRIP, VTK_TRIANGLE_STRIP,
        VTK_TRIANGLE_STRIP}};
    auto* next = valuesOf<std::uint8_t>(keep(newArray(ValueType::UInt8, cells.count)));
    cells.types = next;
    auto joined = vtkSmartPointer<vtkCellArray>::New();
    for (std::size_t kind = 0; kind < kinds.size(); ++kind)
    {
      const Index count = kinds[kind]->GetNumberOfCells();
      if (count == 0)
      {
        continue;
      }
      const ArrayPointer offsets =
        converted(plainArray(kinds[kind]->GetOffsetsArray()), ValueType::Int64);
      const auto* starts = valuesOf<std::int64_t>(offsets);
      next = std::transform(starts + 1, starts + 1 + count, starts, next,
        [&](Index end, Index start) -> std::uint8_t
        {
          return end <= start ? std::uint8_t{VTK_EMPTY_CELL}
                              : types[kind][std::min<Index>(end - start, 5) - 1];
        });
      if (count == cells.count)
      {
        joined = kinds[kind];
      }
      else
      {
        joined->Append(kinds[kind]);
      }
    }
    std::tie(cells.offsets, cells.connectivity) = idsOf(joined);
  }

  /// For the rare classes whose cells are not in arrays, such as an explicit structured grid.
  void addCellsOneByOne(Cells& cells, vtkDataSet* data)
  {
    auto* types = valuesOf<std::uint8_t>(keep(newArray(ValueType::UInt8, cells.count)));
    const vtkNew<vtkCellArray> lists;
    const vtkNew<vtkIdList> ids;
    for (Index cell = 0; cell < cells.count; ++cell)
    {
      types[cell] = data->GetCellType(cell);
      data->GetCellPoints(cell, ids);
      ids->SetNumberOfIds(types[cell] == VTK_EMPTY_CELL ? 0 : ids->GetNumberOfIds());
      lists->InsertNextCell(ids);
    }
    cells.types = types;
    std::tie(cells.offsets, cells.connectivity) = idsOf(lists);
  }

  std::vector<ArrayPointer>& kept_;
};

Index tuplesOf(const InputPiece& piece, Kind kind)
{
  return kind == Kind::CellData ? piece.cells : piece.points;
}

/// Arrays without tuples often have no true type, so they count only if all are so.
std::vector<const ArrayReport*> reportsOf(const InputBlock& block)
{
  std::vector<const ArrayReport*> reports;
  for (const Kind kind : pointsAndCells)
  {
    const auto hasTuples = [&](const InputPiece* piece) { return tuplesOf(*piece, kind) > 0; };
    const bool anyHasTuples = std::any_of(block.pieces.begin(), block.pieces.end(), hasTuples);
    const std::size_t before = reports.size();
    for (const InputPiece* piece : block.allPieces)
    {
      const bool counts = anyHasTuples ? hasTuples(piece) : reports.size() == before;
      for (const ArrayReport& array : piece->arrays)
      {
        if (counts && array.kind == kind)
        {
          reports.push_back(&array);
        }
      }
    }
  }
  return reports;
}

void warnIfPartial(const ArrayReport& array, const Pieces& pieces, const Request& request)
{
  const auto lacksArray = [&](const InputPiece* piece)
  {
    return tuplesOf(*piece, array.kind) > 0 &&
      std::none_of(piece->arrays.begin(), piece->arrays.end(),
        [&](const ArrayReport& own) { return own.kind == array.kind && own.name == array.name; });
  };
  if (array.name != vtkhdf::ghostArray && std::any_of(pieces.begin(), pieces.end(), lacksArray))
  {
    request.warn(text("some pieces of the input lack ", array.describe(), ", which reads as ",
      isFloat(array.type.value()) ? "NaN" : "0", " there"));
  }
}

} // namespace

void addMesh(api::ShareList& shares, const InputBlock& block, const Request& request,
  std::vector<ArrayPointer>& kept)
{
  const Pieces& pieces = block.pieces;
  Pieces mine;
  std::copy_if(pieces.begin(), pieces.end(), std::back_inserter(mine),
    [](const InputPiece* piece) { return piece->data != nullptr; });
  MeshShares mesh(kept);
  const auto add = [&](const ArrayReport& report, const auto& valuesFor)
  {
    MeshArray array{report.kind, report.name, api::numberTypeOf(report.type.value()),
      report.components, {}, report.componentNames, report.attributes};
    for (const InputPiece* piece : mine)
    {
      if (const Index tuples = tuplesOf(*piece, report.kind); tuples > 0)
      {
        array.parts.push_back(mesh.rowsOf(report, valuesFor(*piece, tuples), tuples));
      }
    }
    shares.add(array);
  };

  const bool needsDoubles =
    std::any_of(pieces.begin(), pieces.end(), std::mem_fn(&InputPiece::needsDoubles));
  const ValueType type = needsDoubles ? ValueType::Float64 : ValueType::Float32;
  add({Kind::Points, "", type, 3},
    [&](const InputPiece& piece, Index)
    {
      return converted(
        plainArray(vtkPointSet::SafeDownCast(piece.data)->GetPoints()->GetData()), type);
    });
  std::vector<Cells> parts;
  for (const InputPiece* piece : mine)
  {
    parts.push_back(mesh.cellsOf(*piece));
  }
  shares.add(parts);
  for (const ArrayReport& array : mergeReports(reportsOf(block), request))
  {
    warnIfPartial(array, pieces, request);
    add(array,
      [&](const InputPiece& piece, Index tuples) { return findValues(piece.data, array, tuples); });
  }
}

} // namespace simhdf::pipeline
