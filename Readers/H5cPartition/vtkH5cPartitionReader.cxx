#include "Readers/H5cPartition/vtkH5cPartitionReader.h"

#include "Readers/H5c/FileKinds.h"
#include "Readers/H5cPartition/BlockReading.h"
#include "Readers/H5cPartition/Borrowing.h"
#include "Readers/H5cPartition/SingleRows.h"
#include "Readers/Pencil/vtkPencilCodeReader.h"

#include <vtkDataArraySelection.h>
#include <vtkObjectFactory.h>
#include <vtkStringArray.h>

#include <filesystem>

using namespace simhdf;

/// What the last scan has found.
struct vtkH5cPartitionReader::Findings
{
  h5c::SeriesFacts facts;
  h5c::StraightGrids straight;
  vtkNew<vtkStringArray> coordinatesChoices;
};

namespace
{

bool hasMeshes(const h5::Group& root)
{
  const auto isMeshAt = [&](const std::string& link)
  {
    const std::optional<h5::Group> group = root.groupIfAny(link);
    return group && h5c::isMesh(*group);
  };
  const std::vector<std::string> links = root.memberNames();
  return h5c::isSnapshot(root) && std::any_of(links.begin(), links.end(), isMeshAt);
}

bool hasGridOrCoordinates(const h5::Group& root)
{
  const h5c::PartitionOptions options;
  const h5c::StepLayout layout(
    h5c::withOwnSingleRows(h5c::describePartitionFile(root, options), options), options, nullptr);
  // A fault means that there are several ways to read it, among which the user can choose.
  const auto counts = [](const h5c::Block& block)
  {
    return !block.fault.empty() || !block.shape.coordinates.arrays.empty() ||
      (block.shape.isGrid && block.shape.box().volume() > 1);
  };
  return std::any_of(layout.blocks().begin(), layout.blocks().end(), counts);
}

bool hasOnlyCoordinates(const h5c::PartitionFile& file, const h5c::PartitionOptions& options)
{
  std::set<const h5c::StoredArray*> coordinates;
  for (const h5c::Coordinates& found : h5c::findCoordinates(file.arrays, options))
  {
    coordinates.insert(found.arrays.begin(), found.arrays.end());
  }
  const auto isOther = [&](const h5c::StoredArray& array)
  { return coordinates.count(&array) == 0 && array.isBulk(); };
  return !coordinates.empty() && std::none_of(file.arrays.begin(), file.arrays.end(), isOther);
}

/// The step's arrays, with the coordinates that it takes from other files.
h5c::PartitionFile arraysOf(
  const StepRequest& step, const h5c::SeriesPlan& plan, const h5c::PartitionOptions& options)
{
  if (step.summary.isIndex)
  {
    throw Error(step.file.path(), "", "has become an index of other files; reload the files");
  }
  std::vector<const h5c::PartitionFile*> sources;
  for (const std::string& path : plan.sourcesOfStep.at(step.stepNumber))
  {
    using Kept = std::shared_ptr<const h5c::PartitionFile>;
    const auto describe = [&]
    {
      return std::make_shared<h5c::PartitionFile>(
        h5c::describePartitionFile(step.file.openOther(path), options));
    };
    sources.push_back(
      step.cache.get<Kept>("source " + path, path + fileVersion(path), describe).get());
  }
  return h5c::withCoordinatesOf(sources,
    h5c::withSingleRows(step.summary.layoutAs<h5c::PartitionFile>(), plan.singleRows), options);
}

} // namespace

vtkStandardNewMacro(vtkH5cPartitionReader);

vtkH5cPartitionReader::vtkH5cPartitionReader()
  : Found(std::make_unique<Findings>())
{
}

vtkH5cPartitionReader::~vtkH5cPartitionReader() = default;

void vtkH5cPartitionReader::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Layout: " << this->Layout << '\n';
  os << indent << "Coordinates: " << this->Coordinates << '\n';
  os << indent << "GridFile: " << this->GridFile << '\n';
  os << indent << "TimePath: " << this->TimePath << '\n';
  os << indent << "HaloLayers: " << this->HaloLayers << '\n';
  os << indent << "SharedPlanes: " << this->SharedPlanes << '\n';
  os << indent << "GeneratePartitionIds: " << this->GeneratePartitionIds << '\n';
}

void vtkH5cPartitionReader::SetGroupStatus(const char* group, int isOn)
{
  this->GetGroupSelection()->SetArraySetting(group, isOn);
  this->GetGroupSelection()->Modified();
}

void vtkH5cPartitionReader::SetAndReload(std::string& property, const char* value)
{
  if (const std::string wanted = value != nullptr ? value : ""; wanted != property)
  {
    property = wanted;
    this->Reload();
  }
}

void vtkH5cPartitionReader::SetCoordinates(const char* names)
{
  this->SetAndReload(this->Coordinates, names);
}

void vtkH5cPartitionReader::SetGridFile(const char* path)
{
  this->SetAndReload(this->GridFile, path);
}

void vtkH5cPartitionReader::SetTimePath(const char* path)
{
  this->SetAndReload(this->TimePath, path);
}

void vtkH5cPartitionReader::SetHaloLayers(int layers)
{
  if (const int wanted = std::clamp(layers, 0, 1 << 20); wanted != this->HaloLayers)
  {
    this->HaloLayers = wanted;
    this->Reload();
  }
}

vtkStringArray* vtkH5cPartitionReader::GetCoordinatesChoices()
{
  vtkStringArray* choices = this->Found->coordinatesChoices;
  choices->Initialize();
  choices->InsertNextValue("Auto");
  choices->InsertNextValue("None");
  const std::vector<std::string>& found = this->Found->facts.coordinateChoices;
  for (const std::string& name : found)
  {
    choices->InsertNextValue(name);
  }
  // The panel can show only what is in this list.
  if (choices->LookupValue(this->Coordinates) < 0)
  {
    choices->InsertNextValue(this->Coordinates);
  }
  return choices;
}

bool vtkH5cPartitionReader::GetHasCoordinates() const
{
  return this->Found->facts.hasCoordinates;
}

bool vtkH5cPartitionReader::GetHasPartitionGroups() const
{
  return this->Found->facts.hasPartitionGroups;
}

h5c::PartitionOptions vtkH5cPartitionReader::Options() const
{
  h5c::PartitionOptions options;
  options.axes = static_cast<std::size_t>(this->Layout);
  options.coordinates = this->Coordinates;
  options.gridFile = this->GridFile;
  options.haloLayers = this->HaloLayers;
  options.sharedPlanes = this->SharedPlanes;
  options.tensors = {this->Tensor6Order, this->ExpandTensor6};
  std::copy_n(this->Origin, 3, options.origin.begin());
  std::copy_n(this->Spacing, 3, options.spacing.begin());
  options.partitionIds = this->GeneratePartitionIds;
  options.simplestGrid = this->GridType == GRID_SIMPLEST;
  return options;
}

h5c::PartitionSeries vtkH5cPartitionReader::Series() const
{
  Paths inListOrder;
  for (vtkIdType i = 0; i < this->GetFilesRead()->GetNumberOfValues(); ++i)
  {
    inListOrder.push_back(this->GetFilesRead()->GetValue(i));
  }
  return {this->GetSeries(), inListOrder, this->Options()};
}

bool vtkH5cPartitionReader::Recognizes(const InputFile& file) const
{
  // A snapshot's extra partition groups can be read, but its meshes are what a user expects to see.
  const h5::Group& root = file.root();
  if (hasMeshes(root))
  {
    return false;
  }
  if (!root.has("VTKHDF") && h5c::hasPartitionGroups(root))
  {
    return true;
  }
  return !h5c::isOfOtherFormat(root) &&
    vtkNew<vtkPencilCodeReader>()->CanReadFile(file.path().c_str()) == 0 &&
    hasGridOrCoordinates(root);
}

FileSummary vtkH5cPartitionReader::Summarize(const InputFile& file) const
{
  FileSummary summary;
  summary.isIndex = h5c::isIndexFile(file.root());
  if (summary.isIndex)
  {
    return summary;
  }
  std::error_code missing;
  const bool isGridFile = std::filesystem::equivalent(file.path(), this->GridFile, missing);
  h5c::PartitionFile contents = h5c::describePartitionFile(file.root(), this->Options());
  summary.isOnlyGrid = isGridFile ||
    hasOnlyCoordinates(h5c::withOwnSingleRows(contents, this->Options()), this->Options());
  summary.layout = std::move(contents);
  try
  {
    if (const std::optional<double> time = h5c::findTime(file.root(), this->TimePath))
    {
      summary.times = {*time};
      summary.isOnlyGrid = false;
    }
  }
  catch (const Error&)
  {
    // A file of coordinates need not have what TimePath names.
    if (!summary.isOnlyGrid || this->TimePath == "Auto")
    {
      throw;
    }
  }
  return summary;
}

void vtkH5cPartitionReader::ReviseOffers(const FileSeries&, Offers& offers, Offers& off) const
{
  std::set<std::string> listed;
  for (int i = 0; i < this->GetGroupSelection()->GetNumberOfArrays(); ++i)
  {
    listed.insert(this->GetGroupSelection()->GetArrayName(i));
  }
  this->Found->facts = this->Series().offer(listed, offers, off);
  this->HasTensors = this->Found->facts.hasTensors;
}

Outline vtkH5cPartitionReader::Describe(
  const FileSeries&, const Selection& selection, const Request&) const
{
  return this->Series().outline(selection, this->Found->straight);
}

// The summaries have no offers, so this is called for one file, and speaks for all.
std::vector<ArrayDescription> vtkH5cPartitionReader::DescribeArrays(
  const InputFile& file, const FileSummary&) const
{
  std::vector<ArrayDescription> arrays = this->Series().describeArrays(this->GetSelection());
  for (const auto& [name, attribute] : h5c::attributesForFieldData(file.root()))
  {
    arrays.push_back(
      {name, placeName(FieldArrays), "", toString(attribute.shape()), nameOf(attribute.type())});
  }
  return arrays;
}

void vtkH5cPartitionReader::Read(const StepRequest& step, vtkDataObject* output) const
{
  const h5c::PartitionOptions options = this->Options();
  const auto plan = unpack<h5c::SeriesPlan>(step.outline.shared);
  for (const std::string& source : plan.sourcesOfStep.at(step.stepNumber))
  {
    step.file.dependOn(source);
  }
  const h5c::StepLayout layout(
    step.ranks.broadcast(
      step.ranks.isRoot() ? arraysOf(step, plan, options) : h5c::PartitionFile()),
    options, &step.selection);

  const h5c::BlockShape& shape = layout.blocks().front().shape;
  if (!plan.lateCoordinates.empty() && shape.coordinates.arrays.empty() && shape.isGrid &&
    !shape.box().empty())
  {
    step.request.warn("the steps before " + plan.lateCoordinates +
      " have no coordinates, so Origin and Spacing place their points; set GridFile to give them "
      "some");
  }
  h5c::readBlocks(step, layout, plan, options, output);
}
