#include "Readers/Common/vtkSimHDFReader.h"

#include "Core/Controller.h"
#include "Core/PipelineKeys.h"
#include "Library/Base/Buffer.h"
#include "Readers/Common/Choices.h"
#include "Readers/Common/Playback.h"
#include "Readers/Common/StepLoader.h"

#include <vtkDataObjectTypes.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortVectorKey.h>
#include <vtkInformationVector.h>
#include <vtkMultiProcessController.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStringArray.h>

using namespace simhdf;
using Pipeline = vtkStreamingDemandDrivenPipeline;

struct vtkSimHDFReader::State
{
  std::vector<std::string> paths;
  vtkSmartPointer<vtkMultiProcessController> controller =
    vtkMultiProcessController::GetGlobalController();
  Choices choices;
  RequestOutcome outcome;

  Ranks ranks;
  FileSeries series;
  SeriesIndex index;
  Outline outline;
  GridSampling sampling;
  /// Why the last scan failed.
  std::string scanError;
  StepLoader loader;
  ReadCache cache;
  Playback playback;

  std::string fullSize;
  vtkNew<vtkStringArray> filesRead;
  vtkNew<vtkStringArray> unreadableFiles;
  vtkNew<vtkStringArray> unreadableCauses;
  vtkNew<vtkStringArray> arrayDescriptions;

  Box outputGrid() const { return GridWindow(outline.grid, sampling).points(); }
};

namespace
{

Piece requestedPiece(vtkInformation* outInfo)
{
  const int count = outInfo->Get(Pipeline::UPDATE_NUMBER_OF_PIECES());
  if (count <= 1)
  {
    return {};
  }
  return {outInfo->Get(Pipeline::UPDATE_PIECE_NUMBER()), count,
    outInfo->Get(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS())};
}

std::optional<Box> requestedRegion(vtkInformation* outInfo, const Box& whole)
{
  const int* extent = outInfo->Get(Pipeline::UPDATE_EXTENT());
  if (extent == nullptr || Box::fromExtent(extent).contains(whole))
  {
    return std::nullopt;
  }
  return Box::fromExtent(extent);
}

std::string describeSize(const Box& grid)
{
  if (grid.empty())
  {
    return "";
  }
  const bool startsAtZero = grid == grid.relativeTo(grid);
  return text(grid[0].size(), " x ", grid[1].size(), " x ", grid[2].size(),
    startsAtZero ? "" : text(" from ", grid[0].begin, ", ", grid[1].begin, ", ", grid[2].begin));
}

void announceTimes(vtkInformation* outInfo, const SeriesIndex& index)
{
  std::vector<double> times;
  for (const Step& step : index.steps)
  {
    times.push_back(step.time);
  }
  const std::array<double, 2> range{times.front(), times.back()};
  outInfo->Set(Pipeline::TIME_STEPS(), times.data(), static_cast<int>(times.size()));
  outInfo->Set(Pipeline::TIME_RANGE(), range.data(), 2);
}

void announceImage(vtkInformation* outInfo, const ImagePlacement& image)
{
  outInfo->Set(vtkDataObject::ORIGIN(), image.origin.data(), 3);
  outInfo->Set(vtkDataObject::SPACING(), image.spacing.data(), 3);
  outInfo->Set(vtkDataObject::DIRECTION(), image.direction.data(), 9);
}

} // namespace

vtkSimHDFReader::vtkSimHDFReader()
  : Internal(std::make_unique<State>())
{
  this->SetNumberOfInputPorts(0);
}

vtkSimHDFReader::~vtkSimHDFReader() = default;

void vtkSimHDFReader::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "FileNames: " << quotedList(this->Internal->paths) << '\n';
  os << indent << "VOI: " << toString(Box::fromExtent(this->VOI)) << '\n';
  os << indent << "Stride: " << toString(Shape(this->Stride, this->Stride + 3)) << '\n';
  os << indent << "GridType: " << this->GridType << '\n';
  os << indent << "LastError: " << this->GetLastError() << '\n';
}

void vtkSimHDFReader::AddFileName(const char* path)
{
  if (path != nullptr && *path != '\0')
  {
    this->Internal->paths.emplace_back(path);
    this->Modified();
  }
}

void vtkSimHDFReader::SetFileName(const char* path)
{
  // A copy, since `path` may be one of the names that are about to go.
  const std::string only = path != nullptr ? path : "";
  this->ClearFileNames();
  this->AddFileName(only.c_str());
}

void vtkSimHDFReader::ClearFileNames()
{
  this->Internal->paths.clear();
  this->Modified();
}

int vtkSimHDFReader::GetNumberOfFileNames() const
{
  return static_cast<int>(this->Internal->paths.size());
}

const char* vtkSimHDFReader::GetFileName(int index) const
{
  const bool exists = index >= 0 && index < this->GetNumberOfFileNames();
  return exists ? this->Internal->paths[index].c_str() : nullptr;
}

vtkStringArray* vtkSimHDFReader::GetFilesRead() const
{
  return this->Internal->filesRead;
}

vtkStringArray* vtkSimHDFReader::GetUnreadableFiles() const
{
  return this->Internal->unreadableFiles;
}

vtkStringArray* vtkSimHDFReader::GetUnreadableCauses() const
{
  return this->Internal->unreadableCauses;
}

int vtkSimHDFReader::CanReadFile(const char* path) const
{
  const auto isRecognized = [this](const std::string& candidate)
  {
    try
    {
      os::FileWatch watch;
      return this->Recognizes(InputFile(candidate, watch));
    }
    catch (const std::exception&)
    {
      return false;
    }
  };
  const Paths files = path != nullptr ? this->Expand({path}) : Paths();
  return std::any_of(files.begin(), files.end(), isRecognized) ? 1 : 0;
}

void vtkSimHDFReader::Reload()
{
  this->Internal->series = {};
  this->Internal->loader = {};
  this->Modified();
}

vtkDataArraySelection* vtkSimHDFReader::GetBlockSelection() const
{
  return this->Internal->choices[Blocks];
}

vtkDataArraySelection* vtkSimHDFReader::GetPointDataArraySelection() const
{
  return this->Internal->choices[PointArrays];
}

vtkDataArraySelection* vtkSimHDFReader::GetCellDataArraySelection() const
{
  return this->Internal->choices[CellArrays];
}

vtkDataArraySelection* vtkSimHDFReader::GetFieldDataArraySelection() const
{
  return this->Internal->choices[FieldArrays];
}

vtkStringArray* vtkSimHDFReader::GetArrayDescriptions()
{
  State& state = *this->Internal;
  state.arrayDescriptions->Initialize();
  state.arrayDescriptions->SetNumberOfComponents(5);
  const auto describe = [&](Request&)
  {
    std::set<std::array<std::string, 3>> described;
    for (const FileSeries::File& file : state.series.filesWithDistinctOffers())
    {
      os::FileWatch watch;
      for (const auto& [name, place, block, shape, type] :
        this->DescribeArrays(InputFile(file.path, watch), *file.summary))
      {
        if (described.insert({name, place, block}).second)
        {
          for (const std::string& part : {name, place, block, shape, type})
          {
            state.arrayDescriptions->InsertNextValue(part);
          }
        }
      }
    }
  };
  if (state.scanError.empty())
  {
    state.outcome.succeeds(this, Ranks(), describe);
  }
  return state.arrayDescriptions;
}

const char* vtkSimHDFReader::GetFullSize() const
{
  return this->Internal->fullSize.c_str();
}

const char* vtkSimHDFReader::GetPointsSource() const
{
  return this->Internal->outline.pointsSource.c_str();
}

bool vtkSimHDFReader::GetHasGrid() const
{
  return !this->Internal->fullSize.empty();
}

const FileSeries& vtkSimHDFReader::GetSeries() const
{
  return this->Internal->series;
}

Selection vtkSimHDFReader::GetSelection() const
{
  return this->Internal->choices.selection();
}

bool vtkSimHDFReader::GetTimesArePositions() const
{
  return this->Internal->index.timesArePositions;
}

const char* vtkSimHDFReader::GetLastError() const
{
  return this->Internal->outcome.lastError().c_str();
}

void vtkSimHDFReader::SetController(vtkMultiProcessController* controller)
{
  if (this->Internal->controller != controller)
  {
    this->Internal->controller = controller;
    this->Modified();
  }
}

vtkMultiProcessController* vtkSimHDFReader::GetController() const
{
  return this->Internal->controller;
}

vtkMTimeType vtkSimHDFReader::GetMTime()
{
  return std::max(this->Superclass::GetMTime(), this->Internal->choices.modifiedTime());
}

Paths vtkSimHDFReader::FilesInFolder(const std::string& folder) const
{
  return firstMatches(folder, {"*.h5", "*.hdf5"});
}

Paths vtkSimHDFReader::ChooseFiles(const Paths& files, const Request&) const
{
  return files;
}

void vtkSimHDFReader::ReviseOffers(const FileSeries&, Offers&, Offers&) const {}

std::string vtkSimHDFReader::StepIdentity(const InputFile&, const FileSummary&, std::size_t) const
{
  return {};
}

std::vector<ArrayDescription> vtkSimHDFReader::DescribeArrays(
  const InputFile&, const FileSummary& summary) const
{
  std::vector<ArrayDescription> arrays;
  const Selection off(summary.offByDefault);
  for (const Offer kind : {PointArrays, CellArrays, FieldArrays})
  {
    for (const std::string& name : summary.offers[kind])
    {
      arrays.push_back({name, placeName(kind), "", "", off.has(kind, name) ? "derived" : ""});
    }
  }
  return arrays;
}

Paths vtkSimHDFReader::Expand(const Paths& names) const
{
  return expandFileNames(
    names, [this](const std::string& folder) { return this->FilesInFolder(folder); });
}

void vtkSimHDFReader::Scan(const Request& request)
{
  State& state = *this->Internal;
  const Ranks& ranks = request.ranks();
  const Paths files = ranks.broadcast(
    ranks.isRoot() ? this->ChooseFiles(this->Expand(state.paths), request) : Paths());
  this->GetInformation()->Remove(filesRead());
  for (const std::string& file : files)
  {
    this->GetInformation()->Append(filesRead(), file.c_str());
    state.filesRead->InsertNextValue(file);
  }

  SeriesIndex index;
  if (ranks.isRoot())
  {
    state.series.scan(
      files, [this](const InputFile& file) { return this->Summarize(file); }, request);
    index = state.series.index();
    this->ReviseOffers(state.series, index.offers, index.offByDefault);
  }
  state.index = ranks.broadcast(std::move(index));
  state.choices.offer(state.index.offers, state.index.offByDefault, request);
  state.outline = ranks.broadcast(
    ranks.isRoot() ? this->Describe(state.series, state.choices.selection(), request) : Outline());
  state.fullSize = describeSize(state.outline.grid);

  GridSampling sampling;
  std::copy_n(this->VOI, 6, sampling.voi.begin());
  std::copy_n(this->Stride, 3, sampling.stride.begin());
  sampling.check();
  state.sampling = sampling;
  if (state.outputGrid().empty() && !state.outline.grid.empty())
  {
    request.warn("VOI lies outside the grid, whose indices are " + toString(state.outline.grid));
  }
}

// The scan is in this pass because the type of the output depends on the files. A failure waits for
// the data pass: the pipeline must still be built, so that the user can change what is wrong.
int vtkSimHDFReader::RequestDataObject(
  vtkInformation*, vtkInformationVector**, vtkInformationVector* outputVector)
{
  State& state = *this->Internal;
  state.ranks = ranksOf(state.controller);
  state.index = {};
  state.fullSize.clear();
  state.outline.pointsSource.clear();
  state.filesRead->Initialize();
  // ParaView asks for information when any property that names a file is set, FileName or not.
  if (state.paths.empty())
  {
    state.series = {};
    state.scanError = "no file name is set";
  }
  else
  {
    state.outcome.runAhead(this, state.ranks, [this](Request& request) { this->Scan(request); });
    state.scanError = state.outcome.lastError();
  }
  if (!state.scanError.empty())
  {
    state.outline.grid = {};
  }
  state.unreadableFiles->Initialize();
  state.unreadableCauses->Initialize();
  for (const auto& [path, cause] : state.series.unreadable())
  {
    state.unreadableFiles->InsertNextValue(path);
    state.unreadableCauses->InsertNextValue(cause);
  }

  vtkInformation* outInfo = outputVector->GetInformationObject(0);
  vtkDataObject* output = vtkDataObject::GetData(outInfo);
  if (output == nullptr || output->GetDataObjectType() != state.outline.dataType)
  {
    outInfo->Set(vtkDataObject::DATA_OBJECT(),
      vtk::TakeSmartPointer(vtkDataObjectTypes::NewDataObject(state.outline.dataType)));
  }
  return 1;
}

int vtkSimHDFReader::RequestInformation(
  vtkInformation*, vtkInformationVector**, vtkInformationVector* outputVector)
{
  const State& state = *this->Internal;
  vtkInformation* outInfo = outputVector->GetInformationObject(0);
  outInfo->Set(CAN_HANDLE_PIECE_REQUEST(), 1);
  outInfo->Remove(Pipeline::TIME_STEPS());
  outInfo->Remove(Pipeline::TIME_RANGE());
  outInfo->Remove(timesArePositions());
  outInfo->Remove(Pipeline::WHOLE_EXTENT());
  // A request that has failed leaves this behind, and it may not fit the new grid.
  outInfo->Remove(Pipeline::COMBINED_UPDATE_EXTENT());
  outInfo->Remove(vtkDataObject::ORIGIN());
  outInfo->Remove(vtkDataObject::SPACING());
  outInfo->Remove(vtkDataObject::DIRECTION());
  if (state.scanError.empty())
  {
    announceTimes(outInfo, state.index);
  }
  if (state.index.timesArePositions && !this->KeepStepNumbers)
  {
    outInfo->Set(timesArePositions(), 1);
  }
  if (state.outline.isGrid())
  {
    outInfo->Set(Pipeline::WHOLE_EXTENT(), state.outputGrid().extent().data(), 6);
  }
  if (state.outline.dataType == VTK_IMAGE_DATA)
  {
    announceImage(
      outInfo, GridWindow(state.outline.grid, state.sampling).placementFor(state.outline.image));
  }
  return 1;
}

int vtkSimHDFReader::RequestData(
  vtkInformation*, vtkInformationVector**, vtkInformationVector* outputVector)
{
  State& state = *this->Internal;
  vtkInformation* outInfo = outputVector->GetInformationObject(0);
  vtkDataObject* output = vtkDataObject::GetData(outInfo);
  const Piece piece = requestedPiece(outInfo);
  const bool piecePerRank = piece.count == state.ranks.size() && piece.index == state.ranks.rank();
  const Ranks ranks = piecePerRank ? state.ranks : Ranks();
  const auto read = [&](Request& request) { this->ReadStep(request, outInfo); };

  // After the status 0, filters would not run, and would go on showing the step before.
  const bool hasConsumers = vtkExecutive::CONSUMERS()->Length(outInfo) > 0;
  const bool succeeded = hasConsumers ? state.outcome.succeeds(this, ranks, read)
                                      : state.outcome.run(this, ranks, read) == 1;
  if (!succeeded)
  {
    state.cache = {};
    output->Initialize();
  }
  // Without this, VTK takes a piece for less than it asked for, and runs the pipeline again.
  if (const int* extent = outInfo->Get(Pipeline::UPDATE_EXTENT()); extent && state.outline.isGrid())
  {
    output->GetInformation()->Set(vtkDataObject::ALL_PIECES_EXTENT(), extent, 6);
  }
  return succeeded || hasConsumers ? 1 : 0;
}

void vtkSimHDFReader::ReadStep(const Request& request, vtkInformation* outInfo)
{
  State& state = *this->Internal;
  if (!state.scanError.empty())
  {
    throw Error(state.scanError);
  }
  const Step& step = outInfo->Has(Pipeline::UPDATE_TIME_STEP()) != 0
    ? state.index.stepAt(outInfo->Get(Pipeline::UPDATE_TIME_STEP()))
    : state.index.steps.front();
  const Piece piece = requestedPiece(outInfo);
  const std::optional<Box> region =
    state.outline.isGrid() ? requestedRegion(outInfo, state.outputGrid()) : std::nullopt;
  const Selection selection = state.choices.selection();
  vtkDataObject* output = vtkDataObject::GetData(outInfo);

  const BufferRecycling recycling;
  const auto stepNumber = static_cast<std::size_t>(&step - state.index.steps.data());

  StepLoader::Format format;
  if (request.ranks().isRoot() || this->SummarizesOnAllRanks())
  {
    format.summarize = [this](const InputFile& file) { return this->Summarize(file); };
  }
  format.identify = [this](const InputFile& file, const FileSummary& summary, std::size_t position)
  { return this->StepIdentity(file, summary, position); };
  format.read = [&](const InputFile& file, const FileSummary& summary, std::size_t position,
                  const std::string& ownVersion)
  {
    // Only a rank that has summarized the file watches all that it depends on.
    const std::string version =
      ownVersion + (this->SummarizesOnAllRanks() ? "" : request.ranks().broadcast(ownVersion));
    // The reader's own time leaves out the selections: changing them keeps what was read.
    state.cache.begin(text(this->Superclass::GetMTime(), ' ', piece.index, ' ', piece.count, ' ',
      piece.ghostLayers, ' ', region ? toString(*region) : ""));
    this->Read({request, request.ranks(), step, stepNumber, file, summary, position, version,
                 state.outline, selection, state.cache, piece, state.sampling, region},
      output);
    state.cache.end();
  };
  state.playback.beforeStep();
  state.loader.load(step, state.series, format, request,
    [&]
    {
      state.cache = {};
      output->Initialize();
    });
  output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), step.time);
  state.playback.afterStep(
    state.index.steps, static_cast<Index>(stepNumber), state.loader.takeReads());
}
