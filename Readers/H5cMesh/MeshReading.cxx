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
  for (const FieldList* list : {&mesh.pointFields, &mesh.cellFields})
  {
    for (const std::string& name : list->names)
    {
      const DerivedArray* derived = list->derived.find(name);
      const bool taken = fields->HasArray((name + "_units").c_str()) != 0;
      addUnits(fields, taken ? name + "_cell" : name,
        list->stored.at(derived != nullptr ? derived->inputs.front() : name).units);
    }
  }
}

} // namespace

void readMesh(const StepRequest& step, const Mesh& mesh, const TensorOptions& tensors,
  bool mergePoints, const std::function<void(double)>& progress, vtkUnstructuredGrid* grid)
{
  const auto stages =
    static_cast<double>(2 + mesh.pointFields.names.size() + mesh.cellFields.names.size());
  double stagesDone = 0;
  const auto advance = [&] { progress(++stagesDone / stages); };
  const auto addFields = [&](const char* place, const FieldList& list,
                           const std::vector<Range>& rows, vtkFieldData* target)
  {
    const auto read = [&](const std::string& name)
    {
      const Field& field = list.stored.at(name);
      return readField({field.values, rows}, field.components, tensors);
    };
    ArraySource source{mesh.name + place, step.fileVersion, list.derived, read, advance};
    source.tuples = [&](const std::string& name) -> std::optional<StoredTuples>
    {
      const Field& field = list.stored.at(name);
      if (tensors.rearrange(field.components))
      {
        return std::nullopt;
      }
      return StoredTuples{{field.values, rows}, field.components};
    };
    addArrays(step, source, list.names, target);
  };

  const MeshPiece* piece = mesh.connectivity ? &meshPieceFor(step, mesh, mergePoints) : nullptr;
  const std::vector<Range> cloudRows{step.piece.shareOf(mesh.nodeCount())};
  const std::vector<Range>& pointRows = piece != nullptr ? piece->points.runs() : cloudRows;
  advance();
  grid->SetPoints(readPoints(
    step, mesh.name, step.fileVersion, [&] { return h5::RowReader(mesh.nodes.values, pointRows); },
    3));
  addFields("/point_data/", mesh.pointFields, pointRows, grid->GetPointData());
  addFields("/cell_data/", mesh.cellFields, piece != nullptr ? piece->cellRuns : cloudRows,
    grid->GetCellData());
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
