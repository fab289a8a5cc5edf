#include "Readers/Common/vtkSimHDFReader.h"

#include "Core/Controller.h"
#include "Core/PipelineKeys.h"
#include "Readers/Common/Choices.h"
#include "Readers/Common/StepRequest.h"

#include <vtkDataObjectTypes.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMultiProcessController.h>
#include <vtkStreamingDemandDrivenPipeline.h>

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
  Catalog catalog;
  Outline outline;
  /// Why the last scan failed.
  std::string scanError;
  ReadCache cache;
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

std::optional<Box> requestedRegion(vtkInformation* outInfo, const Outline& outline)
{
  const int* extent = outInfo->Get(Pipeline::UPDATE_EXTENT());
  if (outline.dataType != VTK_STRUCTURED_GRID || extent == nullptr ||
    Box::fromExtent(extent).contains(outline.grid))
  {
    return std::nullopt;
  }
  return Box::fromExtent(extent);
}

void announceTimes(vtkInformation* outInfo, const Catalog& catalog)
{
  std::vector<double> times;
  for (const Step& step : catalog.steps)
  {
    times.push_back(step.time);
  }
  const std::array<double, 2> range{times.front(), times.back()};
  outInfo->Set(Pipeline::TIME_STEPS(), times.data(), static_cast<int>(times.size()));
  outInfo->Set(Pipeline::TIME_RANGE(), range.data(), 2);
  if (catalog.timesArePositions)
  {
    outInfo->Set(timesArePositions(), 1);
  }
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
  os << indent << "LastError: " << this->GetLastError() << '\n';
}

void vtkSimHDFReader::AddFileName(const char* path)
{
  if (path != nullptr && *path != '\0')
  {
    this->Internal->paths.emplace_back(path);
    this->GetInformation()->Append(filesRead(), path);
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
  this->GetInformation()->Remove(filesRead());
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

int vtkSimHDFReader::CanReadFile(const char* path) const
{
  try
  {
    return path != nullptr && this->Recognizes(h5::openFile(path)) ? 1 : 0;
  }
  catch (const std::exception&)
  {
    return 0;
  }
}

void vtkSimHDFReader::Reload()
{
  this->Internal->series = {};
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

Offers vtkSimHDFReader::OffByDefault(const FileSeries&) const
{
  return {};
}

void vtkSimHDFReader::Scan(const Request& request)
{
  State& state = *this->Internal;
  const Ranks& ranks = request.ranks();
  Offers off;
  if (ranks.isRoot())
  {
    state.catalog = state.series.scan(
      state.paths, [this](const h5::Group& root) { return this->Summarize(root); }, request);
    off = this->OffByDefault(state.series);
  }
  state.catalog = ranks.broadcast(std::move(state.catalog));
  state.choices.offer(state.catalog.offers, ranks.broadcast(std::move(off)), request);
  if (ranks.isRoot())
  {
    state.outline = this->Describe(state.series, state.choices.selection(), request);
  }
  state.outline = ranks.broadcast(state.outline);
}

// The scan is in this pass because the type of the output depends on the files. A failure waits for
// the data pass: the pipeline must still be built, so that the user can change what is wrong.
int vtkSimHDFReader::RequestDataObject(
  vtkInformation*, vtkInformationVector**, vtkInformationVector* outputVector)
{
  State& state = *this->Internal;
  state.ranks = ranksOf(state.controller);
  state.catalog = {};
  if (!state.outcome.runAhead(this, state.ranks, [this](Request& request) { this->Scan(request); }))
  {
    state.outline.grid = {};
  }
  state.scanError = state.outcome.lastError();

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
  if (state.scanError.empty())
  {
    announceTimes(outInfo, state.catalog);
  }
  if (state.outline.dataType == VTK_STRUCTURED_GRID)
  {
    outInfo->Set(Pipeline::WHOLE_EXTENT(), state.outline.grid.extent().data(), 6);
  }
  return 1;
}

int vtkSimHDFReader::RequestData(
  vtkInformation*, vtkInformationVector**, vtkInformationVector* outputVector)
{
  State& state = *this->Internal;
  vtkInformation* outInfo = outputVector->GetInformationObject(0);
  const Piece piece = requestedPiece(outInfo);
  const bool piecePerRank = piece.count == state.ranks.size() && piece.index == state.ranks.rank();
  const int status = state.outcome.run(this, piecePerRank ? state.ranks : Ranks(),
    [&](Request& request) { this->ReadStep(request, outInfo); });
  if (status == 0)
  {
    state.cache = {};
    vtkDataObject::GetData(outInfo)->Initialize();
  }
  return status;
}

void vtkSimHDFReader::ReadStep(const Request& request, vtkInformation* outInfo)
{
  State& state = *this->Internal;
  if (!state.scanError.empty())
  {
    throw Error(state.scanError);
  }
  const Step& step = outInfo->Has(Pipeline::UPDATE_TIME_STEP()) != 0
    ? state.catalog.stepAt(outInfo->Get(Pipeline::UPDATE_TIME_STEP()))
    : state.catalog.steps.front();
  const Piece piece = requestedPiece(outInfo);
  const std::optional<Box> region = requestedRegion(outInfo, state.outline);
  const Selection selection = state.choices.selection();
  vtkDataObject* output = vtkDataObject::GetData(outInfo);
  const Ranks& ranks = request.ranks();

  // A file that a solver rewrites meanwhile could give a mixture of two states.
  constexpr int attempts = 3;
  for (int attempt = 0; attempt < attempts; ++attempt)
  {
    const std::string version = fileVersion(step.path);
    ranks.checkpoint();
    const h5::Group root = h5::openFile(step.path);
    const FileSummary& summary = state.series.summaryOf(
      root, version, [this](const h5::Group& file) { return this->Summarize(file); });

    // The reader's own time leaves out the selections: changing them keeps what was read.
    state.cache.begin(text(this->Superclass::GetMTime(), ' ', piece.index, ' ', piece.count, ' ',
      piece.ghostLayers, ' ', region ? toString(*region) : ""));
    try
    {
      this->Read(
        {request, ranks, step, root, summary, version, selection, state.cache, piece, region},
        output);
    }
    catch (const std::bad_alloc&)
    {
      throw Error(
        step.path, "", "needs more memory than is available; use more ranks or select less");
    }
    state.cache.end();

    if (ranks.all(summary.onlyGrows || fileVersion(step.path) == version))
    {
      output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), step.time);
      return;
    }
    state.cache = {};
    output->Initialize();
  }
  throw Error(
    step.path, "", "keeps changing while it is read; reload when its writer has finished");
}
