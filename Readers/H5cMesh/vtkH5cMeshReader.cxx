#include "Readers/H5cMesh/vtkH5cMeshReader.h"

#include "Readers/H5c/FileKinds.h"
#include "Readers/H5cMesh/MeshReading.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkPartitionedDataSetCollection.h>
#include <vtkStringArray.h>
#include <vtkUnstructuredGrid.h>

using namespace simhdf;

vtkStandardNewMacro(vtkH5cMeshReader);

void vtkH5cMeshReader::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "MergePoints: " << this->MergePoints << '\n';
}

bool vtkH5cMeshReader::IsPointCloud(const char* mesh) const
{
  vtkStringArray* files = this->GetFilesRead();
  for (vtkIdType i = 0; i < files->GetNumberOfValues() && mesh != nullptr; ++i)
  {
    try
    {
      const h5::Group root = h5::openFile(files->GetValue(i));
      if (const auto found = h5c::findMesh(root, h5c::summarizeSnapshot(root), mesh, {}, false))
      {
        return found->nodesPerCell == 1;
      }
    }
    catch (const Error&)
    {
      // Reading the step reports this; another file may still tell.
    }
  }
  return false;
}

bool vtkH5cMeshReader::Recognizes(const InputFile& file) const
{
  return h5c::isSnapshot(file.root());
}

FileSummary vtkH5cMeshReader::Summarize(const InputFile& file) const
{
  return h5c::summarizeSnapshot(file.root());
}

// Opening the fields of every file would double the time that a long series takes to open.
void vtkH5cMeshReader::ReviseOffers(
  const FileSeries& series, Offers& offers, Offers& offByDefault) const
{
  const Selection stored(offers);
  std::map<std::pair<Offer, std::string>, bool> isOn;
  this->HasTensors = false;
  for (const FileSeries::File& file : series.filesWithDistinctOffers())
  {
    try
    {
      for (const h5c::ListedField& field : h5c::listFields(h5::openFile(file.path), *file.summary))
      {
        isOn[{field.kind, field.listedAs}] |= field.isOnByDefault;
        this->HasTensors = this->HasTensors || field.isTensor;
      }
    }
    catch (const Error&)
    {
      // The file has changed since the scan, which reading its step will report.
    }
  }
  for (const auto& [key, on] : isOn)
  {
    const auto& [kind, name] = key;
    if (!stored.has(kind, name))
    {
      offers[kind].push_back(name);
    }
    if (!on)
    {
      offByDefault[kind].push_back(name);
    }
  }
}

std::vector<ArrayDescription> vtkH5cMeshReader::DescribeArrays(
  const InputFile& file, const FileSummary& summary) const
{
  std::vector<ArrayDescription> arrays;
  for (const h5c::ListedField& field : h5c::listFields(file.root(), summary))
  {
    arrays.push_back(field.description);
  }
  return arrays;
}

Outline vtkH5cMeshReader::Describe(
  const FileSeries&, const Selection& selection, const Request&) const
{
  const bool isOneMesh = selection.names(Blocks).size() == 1;
  Outline outline;
  outline.dataType = isOneMesh ? VTK_UNSTRUCTURED_GRID : VTK_PARTITIONED_DATA_SET_COLLECTION;
  return outline;
}

void vtkH5cMeshReader::Read(const StepRequest& step, vtkDataObject* output) const
{
  const std::vector<std::string>& names = step.selection.names(Blocks);
  auto* collection = vtkPartitionedDataSetCollection::SafeDownCast(output);
  for (unsigned i = 0; i < names.size(); ++i)
  {
    vtkSmartPointer<vtkUnstructuredGrid> grid = vtkUnstructuredGrid::SafeDownCast(output);
    if (collection != nullptr)
    {
      // A mesh that the step lacks keeps its entry, so that the others keep their numbers.
      grid = vtkSmartPointer<vtkUnstructuredGrid>::New();
      collection->SetPartition(i, 0, grid);
      collection->GetMetaData(i)->Set(vtkCompositeDataSet::NAME(), names[i]);
    }
    if (const auto mesh = h5c::findMesh(
          step.file.root(), step.summary, names[i], step.selection, this->ExpandTensor6))
    {
      const auto progress = [&](double done)
      { step.request.progress((i + done) / static_cast<double>(names.size())); };
      h5c::readMesh(
        step, *mesh, {this->Tensor6Order, this->ExpandTensor6}, this->MergePoints, progress, grid);
    }
  }
}
