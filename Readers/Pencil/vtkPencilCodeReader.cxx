#include "Readers/Pencil/vtkPencilCodeReader.h"

#include "Readers/Common/Attributes.h"
#include "Readers/Pencil/GridReading.h"
#include "Readers/Pencil/ParticleReading.h"

#include <vtkFieldData.h>
#include <vtkObjectFactory.h>
#include <vtkStructuredGrid.h>
#include <vtkUnstructuredGrid.h>

#include <filesystem>

using namespace simhdf;

namespace
{

std::string folderOf(const std::string& path)
{
  return std::filesystem::absolute(path).parent_path();
}

int dataTypeFor(const pencil::Snapshot& snapshot)
{
  const bool isParticles = snapshot.kind == pencil::Snapshot::Kind::Particles;
  return isParticles ? VTK_UNSTRUCTURED_GRID : VTK_STRUCTURED_GRID;
}

void requireDataType(int dataType, const pencil::Snapshot& snapshot, const std::string& path)
{
  if (dataTypeFor(snapshot) != dataType)
  {
    throw Error(path, "", "grids and particles cannot be steps of one series; open them apart");
  }
}

void addCodeUnits(const h5::Group& root, vtkFieldData* fields)
{
  const std::optional<h5::Group> units = root.groupIfAny("unit");
  for (const std::string& link : units ? units->memberNames() : std::vector<std::string>())
  {
    const h5::Dataset unit = units->dataset(link);
    const std::string name = "unit_" + shownName(link);
    if (unit.isText())
    {
      addText(fields, name, {shownName(unit.text())});
      continue;
    }
    const ArrayPointer size = named(newArray(ValueType::Float64, 1), name);
    *valuesOf<double>(size) = unit.number();
    fields->AddArray(size);
  }
}

} // namespace

vtkStandardNewMacro(vtkPencilCodeReader);

void vtkPencilCodeReader::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "CoordinateSystem: " << this->CoordinateSystem << '\n';
  os << indent << "CloseSeam: " << this->CloseSeam << '\n';
  os << indent << "GhostZones: " << this->GhostZones << '\n';
}

pencil::ViewOptions vtkPencilCodeReader::Options() const
{
  constexpr std::array<std::optional<pencil::System>, 4> systems{std::nullopt,
    pencil::System::Cartesian, pencil::System::Cylindrical, pencil::System::Spherical};
  return {systems.at(this->CoordinateSystem), this->CloseSeam, this->GhostZones};
}

bool vtkPencilCodeReader::Recognizes(const InputFile& file) const
{
  return pencil::isPencilFile(file.root());
}

FileSummary vtkPencilCodeReader::Summarize(const InputFile& file) const
{
  return pencil::summarizePencilFile(file.root());
}

Paths vtkPencilCodeReader::FilesInFolder(const std::string& folder) const
{
  return firstMatches(
    folder, {"data/allprocs/VAR[0-9]*.h5", "allprocs/VAR[0-9]*.h5", "VAR[0-9]*.h5", "*.h5"});
}

Outline vtkPencilCodeReader::Describe(
  const FileSeries& series, const Selection&, const Request&) const
{
  Outline outline;
  outline.dataType = dataTypeFor(series.files().front().summary->layoutAs<pencil::Snapshot>());
  std::map<std::string, std::optional<pencil::Run>> runOfFolder;
  for (const FileSeries::File& file : series.files())
  {
    const auto& snapshot = file.summary->layoutAs<pencil::Snapshot>();
    requireDataType(outline.dataType, snapshot, file.path);
    const auto [run, isNew] = runOfFolder.try_emplace(folderOf(file.path));
    if (isNew)
    {
      run->second = pencil::findRun(file.path);
    }
    const Box points = pencil::View(snapshot, run->second, this->Options()).points;
    outline.include(points.relativeTo(points), file.path);
  }
  return outline;
}

void vtkPencilCodeReader::Read(const StepRequest& step, vtkDataObject* output) const
{
  const auto& snapshot = step.summary.layoutAs<pencil::Snapshot>();
  requireDataType(output->GetDataObjectType(), snapshot, step.step.path);
  const std::optional<pencil::Run> run =
    step.ranks.broadcast(step.ranks.isRoot() ? pencil::findRun(step.step.path) : std::nullopt);
  if (!run && this->CoordinateSystem == SYSTEM_AUTO)
  {
    step.request.warn("no param.nml with COORD_SYSTEM is in \"" + folderOf(step.step.path) +
      "\" or the folder above, so "
      "the run is shown as stored; set CoordinateSystem if it is cylindrical or spherical");
  }
  const pencil::View view(snapshot, run, this->Options());
  if (auto* grid = vtkStructuredGrid::SafeDownCast(output))
  {
    pencil::readGrid(step, snapshot, view, grid);
  }
  else
  {
    pencil::readParticles(step, snapshot, view.shown, vtkUnstructuredGrid::SafeDownCast(output));
  }
  addCodeUnits(step.file.root(), output->GetFieldData());
}
