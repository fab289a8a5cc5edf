#include "Writers/vtkVTKHDFStructuredGridAlgorithm.h"

#include "Core/Controller.h"
#include "Core/PipelineKeys.h"

#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkMultiProcessController.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using Pipeline = vtkStreamingDemandDrivenPipeline;

vtkVTKHDFStructuredGridAlgorithm::vtkVTKHDFStructuredGridAlgorithm()
  : Controller(vtkMultiProcessController::GetGlobalController())
{
}

vtkVTKHDFStructuredGridAlgorithm::~vtkVTKHDFStructuredGridAlgorithm() = default;

void vtkVTKHDFStructuredGridAlgorithm::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "FileName: " << this->FileName << '\n'
     << indent << "MeshMode: " << this->MeshMode << '\n'
     << indent << "CompressionLevel: " << this->CompressionLevel << '\n'
     << indent << "ExistingFile: " << this->ExistingFile << '\n'
     << indent << "LastError: " << this->GetLastError() << '\n';
}

void vtkVTKHDFStructuredGridAlgorithm::SetController(vtkMultiProcessController* controller)
{
  if (this->Controller != controller)
  {
    this->Controller = controller;
    this->Modified();
  }
}

vtkMultiProcessController* vtkVTKHDFStructuredGridAlgorithm::GetController()
{
  return this->Controller;
}

const char* vtkVTKHDFStructuredGridAlgorithm::GetLastError()
{
  return this->Outcome.lastError().c_str();
}

void vtkVTKHDFStructuredGridAlgorithm::SetInitialized(bool initialized)
{
  this->IsRestored = initialized && this->GetNumberOfInputConnections(0) == 0;
}

int vtkVTKHDFStructuredGridAlgorithm::FillInputPortInformation(int, vtkInformation* info)
{
  // Any other type would make the executive run this once for each block of a composite.
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkDataObject");
  return 1;
}

void vtkVTKHDFStructuredGridAlgorithm::RequestShare(vtkInformation* input)
{
  const simhdf::Ranks ranks = simhdf::ranksOf(this->Controller);
  input->Set(Pipeline::UPDATE_PIECE_NUMBER(), ranks.rank());
  input->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), ranks.size());
  if (input->Has(Pipeline::WHOLE_EXTENT()) != 0)
  {
    input->Set(Pipeline::UPDATE_EXTENT(), input->Get(Pipeline::WHOLE_EXTENT()), 6);
  }
}

simhdf::pipeline::RecordSettings vtkVTKHDFStructuredGridAlgorithm::GetSettings() const
{
  return {this->FileName, static_cast<simhdf::MeshMode>(this->MeshMode), this->CompressionLevel,
    static_cast<simhdf::ExistingFile>(this->ExistingFile), this->IsRestored};
}

simhdf::pipeline::StepTime vtkVTKHDFStructuredGridAlgorithm::GetInputTime(double fallback)
{
  vtkInformation* data = this->GetInputDataObject(0, 0)->GetInformation();
  if (data->Has(vtkDataObject::DATA_TIME_STEP()) == 0)
  {
    return {std::max(fallback, 0.0), true};
  }
  const double time = data->Get(vtkDataObject::DATA_TIME_STEP());
  return {time, this->GetInputInformation()->Has(simhdf::timesArePositions()) != 0 && time >= 0};
}

double vtkVTKHDFStructuredGridAlgorithm::GetRequestedTime()
{
  return this->GetInputInformation()->Get(Pipeline::UPDATE_TIME_STEP());
}

int vtkVTKHDFStructuredGridAlgorithm::Run(const std::function<void(simhdf::Request&)>& work)
{
  return this->Outcome.run(this, simhdf::ranksOf(this->Controller), work);
}
