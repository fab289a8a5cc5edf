#include "Core/Polyhedra.h"

#include "Core/Arrays.h"

#include <vtkIdTypeArray.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>
#include <vtkVersionMacros.h>

#include <vector>

namespace simhdf
{

#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 4, 0)

std::optional<Faces> facesOf(vtkUnstructuredGrid* grid)
{
  vtkCellArray* points = grid->GetPolyhedronFaces();
  return points != nullptr && points->GetNumberOfCells() > 0
    ? std::optional(Faces{grid->GetPolyhedronFaceLocations(), points})
    : std::nullopt;
}

void setCellsWithFaces(
  vtkUnstructuredGrid* grid, vtkUnsignedCharArray* types, vtkCellArray* cells, const Faces& faces)
{
  grid->SetPolyhedralCells(types, cells, faces.ofCells, faces.points);
}

#else

namespace
{

vtkSmartPointer<vtkIdTypeArray> arrayOfIds(const std::vector<vtkIdType>& ids)
{
  auto array = vtkSmartPointer<vtkIdTypeArray>::New();
  std::copy(ids.begin(), ids.end(), array->WritePointer(0, static_cast<vtkIdType>(ids.size())));
  return array;
}

struct Lists
{
  std::vector<vtkIdType> offsets{0};
  std::vector<vtkIdType> ids;

  void endList() { offsets.push_back(static_cast<vtkIdType>(ids.size())); }

  vtkSmartPointer<vtkCellArray> toCellArray() const
  {
    auto lists = vtkSmartPointer<vtkCellArray>::New();
    lists->SetData(arrayOfIds(offsets), arrayOfIds(ids));
    return lists;
  }
};

} // namespace

std::optional<Faces> facesOf(vtkUnstructuredGrid* grid)
{
  if (grid->GetFaces() == nullptr || grid->GetFaceLocations() == nullptr)
  {
    return std::nullopt;
  }
  const vtkIdType* stream = grid->GetFaces()->GetPointer(0);
  const vtkIdType* starts = grid->GetFaceLocations()->GetPointer(0);
  const vtkIdType located = grid->GetFaceLocations()->GetNumberOfValues();
  Lists ofCells;
  Lists points;
  for (vtkIdType cell = 0, cells = grid->GetNumberOfCells(); cell < cells; ++cell)
  {
    const vtkIdType* next = cell < located && starts[cell] >= 0 ? stream + starts[cell] : nullptr;
    for (vtkIdType faces = next != nullptr ? *next++ : 0; faces > 0; --faces, next += 1 + *next)
    {
      ofCells.ids.push_back(static_cast<vtkIdType>(ofCells.ids.size()));
      points.ids.insert(points.ids.end(), next + 1, next + 1 + *next);
      points.endList();
    }
    ofCells.endList();
  }
  return Faces{ofCells.toCellArray(), points.toCellArray()};
}

void setCellsWithFaces(
  vtkUnstructuredGrid* grid, vtkUnsignedCharArray* types, vtkCellArray* cells, const Faces& faces)
{
  std::vector<ArrayPointer> kept;
  const auto idsIn = [&](vtkDataArray* array)
  { return valuesOf<std::int64_t>(kept.emplace_back(converted(array, ValueType::Int64))); };
  const std::int64_t* cellStarts = idsIn(faces.ofCells->GetOffsetsArray());
  const std::int64_t* cellFaces = idsIn(faces.ofCells->GetConnectivityArray());
  const std::int64_t* faceStarts = idsIn(faces.points->GetOffsetsArray());
  const std::int64_t* facePoints = idsIn(faces.points->GetConnectivityArray());
  std::vector<vtkIdType> stream;
  std::vector<vtkIdType> starts(cells->GetNumberOfCells(), -1);
  for (std::size_t cell = 0; cell < starts.size(); ++cell)
  {
    if (cellStarts[cell + 1] > cellStarts[cell])
    {
      starts[cell] = static_cast<vtkIdType>(stream.size());
      stream.push_back(cellStarts[cell + 1] - cellStarts[cell]);
    }
    for (Index i = cellStarts[cell]; i < cellStarts[cell + 1]; ++i)
    {
      const std::int64_t* bounds = faceStarts + cellFaces[i];
      stream.push_back(bounds[1] - bounds[0]);
      stream.insert(stream.end(), facePoints + bounds[0], facePoints + bounds[1]);
    }
  }
  grid->SetCells(types, cells, arrayOfIds(starts), arrayOfIds(stream));
}

#endif

} // namespace simhdf
