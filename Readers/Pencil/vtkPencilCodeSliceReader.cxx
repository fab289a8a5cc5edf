#include "Readers/Pencil/vtkPencilCodeSliceReader.h"

#include "Readers/Pencil/GridReading.h"
#include "Readers/Pencil/Run/RunFolder.h"
#include "Readers/Pencil/Slices/SliceSeries.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkPartitionedDataSetCollection.h>
#include <vtkStructuredGrid.h>

using namespace simhdf;

namespace
{

/// What a summary remembers.
struct SlicesOfRun
{
  pencil::SliceSeries slices;
  std::shared_ptr<const pencil::Run> run;
};

} // namespace

vtkStandardNewMacro(vtkPencilCodeSliceReader);

bool vtkPencilCodeSliceReader::Recognizes(const InputFile& file) const
{
  return pencil::isSliceFile(file);
}

Paths vtkPencilCodeSliceReader::FilesInFolder(const std::string& folder) const
{
  const std::optional<std::string> file = pencil::findSliceFile(folder);
  return file ? Paths{*file} : Paths();
}

Paths vtkPencilCodeSliceReader::ChooseFiles(const Paths& files, const Request&) const
{
  // A pattern such as slice_* also matches slice_position.dat.
  Paths slicesFirst = files;
  std::stable_partition(slicesFirst.begin(), slicesFirst.end(), pencil::hasNameOfSlice);
  Paths oneForEachRun;
  std::set<std::string> runs;
  std::copy_if(slicesFirst.begin(), slicesFirst.end(), std::back_inserter(oneForEachRun),
    [&](const std::string& file)
    { return runs.insert(pencil::dataFolderOf(pencil::placeInRun(file).parent_path())).second; });
  return oneForEachRun;
}

// A live run adds frames, and leaves the finished ones alone. A restart that drops the frame is
// noticed by its time being gone.
std::string vtkPencilCodeSliceReader::StepIdentity(
  const InputFile&, const FileSummary& summary, std::size_t position) const
{
  return text(summary.times.at(position));
}

FileSummary vtkPencilCodeSliceReader::Summarize(const InputFile& file) const
{
  const std::shared_ptr<const pencil::Run> run = this->Runs().runOf(file);
  pencil::SliceSeries slices(file, *run, this->Runs());
  FileSummary summary;
  summary.times = slices.times();
  summary.offers[Blocks] = slices.planes();
  for (const pencil::Variable& variable : slices.variables())
  {
    summary.offer(PointArrays, variable.name);
  }
  summary.layout = SlicesOfRun{std::move(slices), run};
  return summary;
}

Outline vtkPencilCodeSliceReader::Describe(
  const FileSeries& series, const Selection&, const Request&) const
{
  Outline outline;
  outline.dataType = VTK_PARTITIONED_DATA_SET_COLLECTION;
  for (const FileSeries::File& file : series.files())
  {
    const auto& [slices, run] = file.summary->layoutAs<SlicesOfRun>();
    const pencil::View view(slices.wholeGrid(), *run, this->Options());
    this->IsCurved = view.shown != pencil::System::Cartesian;
    outline.pointsSource = pencil::describePoints(slices.wholeGrid(), view);
    outline.include(pencil::shownGrid(view), file.path);
  }
  return outline;
}

void vtkPencilCodeSliceReader::Read(const StepRequest& step, vtkDataObject* output) const
{
  const SlicesOfRun* known = step.ranks.isRoot() ? &step.summary.layoutAs<SlicesOfRun>() : nullptr;
  const std::vector<pencil::PlaneState> planes = step.ranks.broadcast(known != nullptr
      ? known->slices.planesAt(step.file, step.position, step.selection)
      : std::vector<pencil::PlaneState>());
  const pencil::Run run = step.ranks.broadcast(known != nullptr ? *known->run : pencil::Run());
  this->CheckGeometry(step, run);

  auto* collection = vtkPartitionedDataSetCollection::SafeDownCast(output);
  for (unsigned i = 0; i < planes.size(); ++i)
  {
    // A plane that the step lacks keeps its entry, so that the others keep their numbers.
    const pencil::PlaneState& state = planes[i];
    collection->SetNumberOfPartitionedDataSets(i + 1);
    collection->GetMetaData(i)->Set(vtkCompositeDataSet::NAME(), state.plane);
    if (state.frames.empty())
    {
      continue;
    }
    const pencil::View view(state.snapshot, run, this->Options());
    const auto grid = vtkSmartPointer<vtkStructuredGrid>::New();
    pencil::readGrid(
      step, {state.snapshot, run, view, state.open(step.file), state.plane, state.corner}, grid);
    if (grid->GetNumberOfPoints() > 0)
    {
      collection->SetPartition(i, 0, grid);
    }
  }
}
