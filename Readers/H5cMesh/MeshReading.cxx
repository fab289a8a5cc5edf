#include "Readers/H5cMesh/MeshReading.h"

#include "Readers/Common/Attributes.h"
#include "Readers/H5cMesh/MeshPiece.h"

#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkUnstructuredGrid.h>

namespace simhdf::h5c
{
namespace
{

void addAllUnits(const Mesh& mesh, vtkFieldData* fields)
{
  addUnits(fields, mesh.nodes.name, mesh.nodes.units);
  for (const Field& field : mesh.pointFields)
  {
    addUnits(fields, field.name, field.units);
  }
  for (const Field& field : mesh.cellFields)
  {
    const bool taken = fields->HasArray((field.name + "_units").c_str()) != 0;
    addUnits(fields, taken ? field.name + "_cell" : field.name, field.units);
  }
}

} // namespace

void readMesh(const StepRequest& step, const Mesh& mesh, const TensorOptions& tensors,
  bool mergePoints, const std::function<void(double)>& progress, vtkUnstructuredGrid* grid)
{
  const auto stages = static_cast<double>(2 + mesh.pointFields.size() + mesh.cellFields.size());
  double stagesDone = 0;
  const auto addFields =
    [&](const std::vector<Field>& fields, const std::vector<Range>& rows, vtkFieldData* target)
  {
    for (const Field& field : fields)
    {
      progress(++stagesDone / stages);
      const auto read = [&] {
        return named(readField({field.values, rows}, field.components, tensors), field.name);
      };
      target->AddArray(step.fromFile<ArrayPointer>(field.values.path(), read));
    }
  };

  const MeshPiece* piece = mesh.connectivity ? &meshPieceFor(step, mesh, mergePoints) : nullptr;
  const std::vector<Range> cloudRows{step.piece.shareOf(mesh.nodeCount())};
  const std::vector<Range>& pointRows = piece != nullptr ? piece->points.runs() : cloudRows;
  progress(++stagesDone / stages);
  grid->SetPoints(readPoints(step, mesh.name, {mesh.nodes.values, pointRows}, 3));
  addFields(mesh.pointFields, pointRows, grid->GetPointData());
  addFields(mesh.cellFields, piece != nullptr ? piece->cellRuns : cloudRows, grid->GetCellData());
  chooseActiveArrays(grid);
  addAllUnits(mesh, grid->GetFieldData());

  if (piece != nullptr)
  {
    piece->finish(grid);
  }
  else
  {
    addVertices(step, mesh.name, cloudRows.front(), grid);
  }
}

} // namespace simhdf::h5c
