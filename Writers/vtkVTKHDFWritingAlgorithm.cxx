#include "Writers/vtkVTKHDFWritingAlgorithm.h"

#include "Core/Controller.h"
#include "Core/PipelineKeys.h"
#include "Writers/Pipeline/Recorder.h"
#include "Writers/Pipeline/Upstream.h"

#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkMultiProcessController.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using Pipeline = vtkStreamingDemandDrivenPipeline;

struct vtkVTKHDFWritingAlgorithm::State
{
  simhdf::RequestOutcome outcome;
  simhdf::pipeline::Recorder recorder;
  simhdf::pipeline::Upstream upstream;
};

vtkVTKHDFWritingAlgorithm::vtkVTKHDFWritingAlgorithm()
  : Controller(vtkMultiProcessController::GetGlobalController())
  , Internal(std::make_unique<State>())
{
}

vtkVTKHDFWritingAlgorithm::~vtkVTKHDFWritingAlgorithm() = default;

void vtkVTKHDFWritingAlgorithm::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "FileName: " << this->FileName << '\n'
     << indent << "MeshMode: " << this->MeshMode << '\n'
     << indent << "CompressionLevel: " << this->CompressionLevel << '\n'
     << indent << "ExistingFile: " << this->ExistingFile << '\n'
     << indent << "AsStructuredGrid: " << this->AsStructuredGrid << '\n'
     << indent << "LastError: " << this->GetLastError() << '\n';
}

void vtkVTKHDFWritingAlgorithm::SetController(vtkMultiProcessController* controller)
{
  if (this->Controller != controller)
  {
    this->Controller = controller;
    this->Modified();
  }
}

vtkMultiProcessController* vtkVTKHDFWritingAlgorithm::GetController()
{
  return this->Controller;
}

const char* vtkVTKHDFWritingAlgorithm::GetLastError()
{
  return this->Internal->outcome.lastError().c_str();
}

void vtkVTKHDFWritingAlgorithm::SetInitialized(bool initialized)
{
  this->IsRestored = initialized && this->GetNumberOfInputConnections(0) == 0;
}

int vtkVTKHDFWritingAlgorithm::FillInputPortInformation(int, vtkInformation* info)
{
  // Any other type would make the executive run this once for each block of a composite.
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkDataObject");
  return 1;
}

void vtkVTKHDFWritingAlgorithm::RequestShare(vtkInformation* input, int ghostLayers)
{
  const simhdf::Ranks ranks = simhdf::ranksOf(this->Controller);
  input->Set(Pipeline::UPDATE_PIECE_NUMBER(), ranks.rank());
  input->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), ranks.size());
  if (input->Has(Pipeline::WHOLE_EXTENT()) != 0)
  {
    input->Set(Pipeline::UPDATE_EXTENT(), input->Get(Pipeline::WHOLE_EXTENT()), 6);
  }
  else if (ranks.size() > 1 && !this->IsOnlyForGrids)
  {
    // The parts of a mesh stay apart in the file. Without ghost cells, readers show walls between.
    ghostLayers = std::max(ghostLayers, 1);
  }
  input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), ghostLayers);
}

simhdf::pipeline::RecordSettings vtkVTKHDFWritingAlgorithm::GetSettings() const
{
  return {this->FileName, static_cast<simhdf::MeshMode>(this->MeshMode), this->CompressionLevel,
    static_cast<simhdf::ExistingFile>(this->ExistingFile), this->AsStructuredGrid,
    this->IsOnlyForGrids, this->IsRestored};
}

simhdf::pipeline::StepTime vtkVTKHDFWritingAlgorithm::GetInputTime(double fallback)
{
  vtkInformation* data = this->GetInputDataObject(0, 0)->GetInformation();
  if (data->Has(vtkDataObject::DATA_TIME_STEP()) == 0)
  {
    return {std::max(fallback, 0.0), true};
  }
  const double time = data->Get(vtkDataObject::DATA_TIME_STEP());
  return {time, this->GetInputInformation()->Has(simhdf::timesArePositions()) != 0 && time >= 0};
}

double vtkVTKHDFWritingAlgorithm::GetRequestedTime()
{
  return this->GetInputInformation()->Get(Pipeline::UPDATE_TIME_STEP());
}

int vtkVTKHDFWritingAlgorithm::Run(const std::function<void(simhdf::Request&)>& work)
{
  return this->Internal->outcome.run(this, simhdf::ranksOf(this->Controller), work);
}

void vtkVTKHDFWritingAlgorithm::RecordStep(const simhdf::Request& request)
{
  this->Internal->recorder.record(
    request, this->GetSettings(), this, this->GetInputTime(this->GetRequestedTime()));
}

int vtkVTKHDFWritingAlgorithm::ModifyRequest(vtkInformation* request, int when)
{
  State& state = *this->Internal;
  if (request->Has(Pipeline::REQUEST_DATA()) == 0)
  {
    return 1;
  }
  this->HasReachedData = true;
  const auto check = [&](simhdf::Request& work)
  {
    if (when == vtkExecutive::BeforeForward)
    {
      simhdf::pipeline::Upstream::forgetEmptyOutputs(this, work.ranks());
      state.upstream.watch(this);
      return;
    }
    state.upstream.stopWatching();
    state.upstream.requireNoFailure(this, this->FileName);
  };
  return state.outcome.succeeds(this, simhdf::ranksOf(this->Controller), check) ? 1 : 0;
}

void vtkVTKHDFWritingAlgorithm::UpdateInput()
{
  simhdf::pipeline::Upstream& upstream = this->Internal->upstream;
  int port = 0;
  vtkAlgorithm* producer = this->GetInputAlgorithm(0, 0, port);
  if (producer == nullptr)
  {
    throw simhdf::Error(this->FileName, "", "is not written, since there is no input");
  }
  upstream.watch(this);
  const bool succeeded = producer->GetExecutive()->Update(port) != 0;
  upstream.stopWatching();
  upstream.requireNoFailure(this, this->FileName);
  if (!succeeded)
  {
    throw simhdf::Error(this->FileName, "", "is not finished, since the input has failed");
  }
}
