#include "Readers/H5cPartition/vtkH5cPartitionReader.h"

#include "Readers/H5c/Snapshot.h"
#include "Readers/H5cPartition/PartitionReading.h"

#include <vtkDataArraySelection.h>
#include <vtkObjectFactory.h>
#include <vtkPointSet.h>
#include <vtkStringArray.h>

using namespace simhdf;

namespace
{

const h5c::PartitionFile& groupsOf(const FileSeries::File& file)
{
  return file.summary->layoutAs<h5c::PartitionFile>();
}

/// Nothing if the shapes leave it open, which reading that step reports.
std::optional<h5c::PartitionLayout> layoutIfClear(
  const FileSeries::File& file, const Selection& selection, const h5c::LayoutOptions& options)
{
  try
  {
    return h5c::PartitionLayout(groupsOf(file), selection, options);
  }
  catch (const Error&)
  {
    return std::nullopt;
  }
}

} // namespace

vtkStandardNewMacro(vtkH5cPartitionReader);

vtkH5cPartitionReader::vtkH5cPartitionReader() = default;
vtkH5cPartitionReader::~vtkH5cPartitionReader() = default;

void vtkH5cPartitionReader::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Layout: " << this->Layout << '\n';
  os << indent << "Coordinates: " << this->Coordinates << '\n';
  os << indent << "TimePath: " << this->TimePath << '\n';
  os << indent << "HaloLayers: " << this->HaloLayers << '\n';
  os << indent << "GeneratePartitionIds: " << this->GeneratePartitionIds << '\n';
}

void vtkH5cPartitionReader::SetGroupStatus(const char* group, int isOn)
{
  this->GetGroupSelection()->SetArraySetting(group, isOn);
  this->GetGroupSelection()->Modified();
}

void vtkH5cPartitionReader::SetTimePath(const char* path)
{
  if (const std::string wanted = path != nullptr ? path : ""; wanted != this->TimePath)
  {
    this->TimePath = wanted;
    this->Reload();
  }
}

vtkStringArray* vtkH5cPartitionReader::GetCoordinatesChoices()
{
  return this->CoordinatesChoices;
}

h5c::PartitionOptions vtkH5cPartitionReader::Options() const
{
  return {{static_cast<std::size_t>(this->Layout), this->Coordinates, this->HaloLayers},
    {this->Tensor6Order, this->ExpandTensor6}, {this->Origin[0], this->Origin[1], this->Origin[2]},
    {this->Spacing[0], this->Spacing[1], this->Spacing[2]}, this->GeneratePartitionIds};
}

bool vtkH5cPartitionReader::Recognizes(const InputFile& file) const
{
  // A snapshot's extra partition groups can be read, but its meshes are what a user expects to see.
  const bool hasMeshes =
    h5c::isSnapshot(file.root()) && !h5c::summarizeSnapshot(file.root()).offers[Blocks].empty();
  return !hasMeshes && h5c::hasPartitionGroups(file.root());
}

FileSummary vtkH5cPartitionReader::Summarize(const InputFile& file) const
{
  return h5c::summarizePartitionFile(file.root(), this->TimePath);
}

void vtkH5cPartitionReader::ReviseOffers(const FileSeries& series, Offers&, Offers& off) const
{
  std::map<std::string, bool> isWanted;
  for (const FileSeries::File& file : series.files())
  {
    const auto layout =
      layoutIfClear(file, Selection(file.summary->offers), this->Options().layout);
    for (const h5c::GroupSummary& group : groupsOf(file).groups)
    {
      // What is damaged or unclear stays on, so that the user hears of it.
      isWanted[group.name] |= !layout || !group.fault.empty() || layout->leader() == nullptr ||
        layout->fitOf(group) != h5c::Fit::None;
    }
  }
  for (const auto& [name, wanted] : isWanted)
  {
    if (!wanted)
    {
      off[Blocks].push_back(name);
    }
  }
}

Outline vtkH5cPartitionReader::Describe(
  const FileSeries& series, const Selection& selection, const Request&) const
{
  std::optional<bool> isGrid;
  Outline outline;
  bool hasGroups = false;
  std::set<std::string> coordinateGroups;
  for (const FileSeries::File& file : series.files())
  {
    const auto layout = layoutIfClear(file, selection, this->Options().layout);
    if (layout && !layout->box().empty())
    {
      isGrid = isGrid.value_or(layout->isGrid());
      outline.include(layout->isGrid() ? layout->box() : Box(), file.path);
    }
    for (const h5c::GroupSummary& group : groupsOf(file).groups)
    {
      hasGroups = true;
      if (h5c::couldBeCoordinates(group))
      {
        coordinateGroups.insert(group.name);
      }
    }
  }
  if (!hasGroups)
  {
    throw Error(series.files().front().path, "", "has no group with data and __partition__");
  }

  this->CoordinatesChoices->Initialize();
  this->CoordinatesChoices->InsertNextValue("Auto");
  this->CoordinatesChoices->InsertNextValue("None");
  for (const std::string& name : coordinateGroups)
  {
    this->CoordinatesChoices->InsertNextValue(name);
  }
  const bool isStructured = isGrid.value_or(this->Layout > LAYOUT_POINTS);
  outline.dataType = isStructured ? VTK_STRUCTURED_GRID : VTK_UNSTRUCTURED_GRID;
  return outline;
}

void vtkH5cPartitionReader::Read(const StepRequest& step, vtkDataObject* output) const
{
  h5c::readPartitions(step, this->Options(), vtkPointSet::SafeDownCast(output));
}
