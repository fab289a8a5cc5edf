#include "Readers/Pencil/vtkPencilCodeReader.h"

#include "Readers/Common/Attributes.h"
#include "Readers/Pencil/GridReading.h"
#include "Readers/Pencil/ParticleReading.h"
#include "Readers/Pencil/Run/RunFolder.h"
#include "Readers/Pencil/SnapshotFiles.h"

#include <vtkFieldData.h>
#include <vtkObjectFactory.h>
#include <vtkUnstructuredGrid.h>

using namespace simhdf;

namespace
{

/// What a file's summary remembers. The files of a series share their run.
struct SnapshotOfRun
{
  pencil::Snapshot snapshot;
  std::shared_ptr<const pencil::Run> run;
};

void requireKind(bool particles, const pencil::Snapshot& snapshot)
{
  if (snapshot.holdsParticles != particles)
  {
    throw Error(
      snapshot.path, "", "grids and particles cannot be steps of one series; open them apart");
  }
}

void addNumber(vtkFieldData* fields, const std::string& name, double value)
{
  const ArrayPointer array = named(newArray(ValueType::Float64, 1), name);
  *valuesOf<double>(array) = value;
  fields->AddArray(array);
}

void addFieldData(const pencil::Snapshot& snapshot, vtkFieldData* fields)
{
  for (const pencil::Unit& unit : snapshot.units)
  {
    const std::string name = "unit_" + shownName(unit.name);
    if (unit.size)
    {
      addNumber(fields, name, *unit.size);
    }
    else
    {
      addText(fields, name, {shownName(unit.label)});
    }
  }
  if (snapshot.shearOffset)
  {
    addNumber(fields, "deltay", *snapshot.shearOffset);
  }
}

} // namespace

vtkStandardNewMacro(vtkPencilCodeReader);

void vtkPencilCodeReader::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "GhostZones: " << this->GhostZones << '\n';
}

pencil::ViewOptions vtkPencilCodeReader::SnapshotOptions() const
{
  pencil::ViewOptions options = this->Options();
  options.ghostZones = this->GhostZones;
  return options;
}

bool vtkPencilCodeReader::Recognizes(const InputFile& file) const
{
  return pencil::isSnapshotFile(file);
}

Paths vtkPencilCodeReader::FilesInFolder(const std::string& folder) const
{
  return pencil::snapshotsIn(folder);
}

Paths vtkPencilCodeReader::ChooseFiles(const Paths& files, const Request& request) const
{
  Paths chosen = pencil::oneFileForEachSnapshot(files);
  const auto isFull = [](const std::string& file)
  { return pencil::seriesOf(file) != pencil::Series::Downsampled; };
  const auto downsampled = std::stable_partition(chosen.begin(), chosen.end(), isFull);
  if (downsampled != chosen.begin() && downsampled != chosen.end())
  {
    request.warn(*downsampled +
      ": is downsampled, so it is left out of a series of full snapshots, with the others of its "
      "kind; open them apart");
    chosen.erase(downsampled, chosen.end());
  }
  return chosen;
}

FileSummary vtkPencilCodeReader::Summarize(const InputFile& file) const
{
  const std::shared_ptr<const pencil::Run> run = this->Runs().runOf(file);
  pencil::Snapshot snapshot = pencil::describeSnapshot(file, *run, this->Runs());
  FileSummary summary;
  if (snapshot.time)
  {
    summary.times = {*snapshot.time};
  }
  for (const pencil::Variable& variable : snapshot.variables)
  {
    summary.offer(PointArrays, variable.name);
  }
  if (!snapshot.holdsParticles)
  {
    pencil::derivedOffers(snapshot).offerIn(summary, PointArrays);
  }
  summary.layout = SnapshotOfRun{std::move(snapshot), run};
  return summary;
}

std::vector<ArrayDescription> vtkPencilCodeReader::DescribeArrays(
  const InputFile& file, const FileSummary& summary) const
{
  const pencil::Snapshot snapshot =
    pencil::preparedForReading(file, summary.layoutAs<SnapshotOfRun>().snapshot);
  const pencil::Source source = pencil::openSnapshot(file, snapshot);
  const bool asCells = this->Options().asCells && !snapshot.holdsParticles;
  std::vector<ArrayDescription> arrays;
  for (const std::string& name : summary.offers[PointArrays])
  {
    ArrayDescription& array = arrays.emplace_back(
      ArrayDescription{name, placeName(asCells ? CellArrays : PointArrays), "", "", "derived"});
    if (const pencil::Variable* variable = snapshot.find(name))
    {
      Shape shape = snapshot.holdsParticles ? Shape{snapshot.interior[0].size()}
                                            : shapeOf(snapshot.interior.slab());
      if (variable->components.size() > 1)
      {
        shape.push_back(static_cast<Index>(variable->components.size()));
      }
      array.shape = toString(shape);
      array.type = nameOf(source(variable->components)->type);
    }
  }
  return arrays;
}

Outline vtkPencilCodeReader::Describe(
  const FileSeries& series, const Selection&, const Request&) const
{
  const auto& first = series.files().front().summary->layoutAs<SnapshotOfRun>();
  const bool isGrid = !first.snapshot.holdsParticles;
  Outline outline;
  SimplestGridType simplest;
  for (const FileSeries::File& file : series.files())
  {
    const auto& [snapshot, run] = file.summary->layoutAs<SnapshotOfRun>();
    requireKind(!isGrid, snapshot);
    const pencil::View view(snapshot, *run, this->SnapshotOptions());
    this->IsCurved = view.shown != pencil::System::Cartesian;
    outline.pointsSource = pencil::describePoints(snapshot, view);
    if (isGrid)
    {
      outline.include(pencil::shownGrid(view), file.path);
      simplest.add(
        this->GridType == GRID_SIMPLEST ? pencil::straightAxes(snapshot, view) : std::nullopt);
    }
  }
  if (isGrid)
  {
    simplest.applyTo(outline);
  }
  return outline;
}

void vtkPencilCodeReader::Read(const StepRequest& step, vtkDataObject* output) const
{
  const SnapshotOfRun* known =
    step.ranks.isRoot() ? &step.summary.layoutAs<SnapshotOfRun>() : nullptr;
  const pencil::Snapshot snapshot = step.ranks.broadcast(
    known != nullptr ? pencil::preparedForReading(step.file, known->snapshot) : pencil::Snapshot());
  const pencil::Run run = step.ranks.broadcast(known != nullptr ? *known->run : pencil::Run());
  auto* particles = vtkUnstructuredGrid::SafeDownCast(output);
  requireKind(particles != nullptr, snapshot);
  this->CheckGeometry(step, run);

  const pencil::View view(snapshot, run, this->SnapshotOptions());
  const pencil::Source source = pencil::openSnapshot(step.file, snapshot);
  if (particles != nullptr)
  {
    pencil::readParticles(step, snapshot, view, source, particles);
  }
  else
  {
    pencil::readGrid(step, {snapshot, run, view, source}, vtkDataSet::SafeDownCast(output));
  }
  addFieldData(snapshot, output->GetFieldData());
}
