#include "Writers/vtkVTKHDFStructuredGridWriter.h"

#include "Core/PipelineKeys.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using Pipeline = vtkStreamingDemandDrivenPipeline;

vtkStandardNewMacro(vtkVTKHDFStructuredGridWriter);

vtkVTKHDFStructuredGridWriter::vtkVTKHDFStructuredGridWriter()
{
  this->SetNumberOfOutputPorts(0);
  this->SetExistingFile(REPLACE);
}

void vtkVTKHDFStructuredGridWriter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "WriteAllTimeSteps: " << this->WriteAllTimeSteps << '\n'
     << indent << "CollectSteps: " << this->CollectSteps << '\n';
}

int vtkVTKHDFStructuredGridWriter::Write()
{
  this->HasReachedData = false;
  this->Modified();
  this->GetExecutive()->Update();
  if (!this->HasReachedData)
  {
    // Ranks whose input did work learn of this at their first agreement.
    this->Run([this](simhdf::Request&) { this->FailForInput(); });
  }
  return *this->GetLastError() == '\0' ? 1 : 0;
}

void vtkVTKHDFStructuredGridWriter::FailForInput()
{
  throw simhdf::Error(this->GetFileName(), "", "is not finished, since the input has failed");
}

std::vector<double> vtkVTKHDFStructuredGridWriter::GetTimesToWrite()
{
  vtkInformation* input = this->GetInputInformation();
  const double* times = input->Get(Pipeline::TIME_STEPS());
  if (!this->WriteAllTimeSteps || this->CollectSteps || this->GetMeshMode() == STATIC)
  {
    return {};
  }
  return {times, times + input->Length(Pipeline::TIME_STEPS())};
}

int vtkVTKHDFStructuredGridWriter::RequestDataObject(
  vtkInformation*, vtkInformationVector**, vtkInformationVector*)
{
  return 1;
}

int vtkVTKHDFStructuredGridWriter::RequestUpdateExtent(
  vtkInformation*, vtkInformationVector**, vtkInformationVector*)
{
  vtkInformation* input = this->GetInputInformation();
  this->RequestShare(input);
  input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), 0);
  if (const std::vector<double> times = this->GetTimesToWrite(); !times.empty())
  {
    input->Set(Pipeline::UPDATE_TIME_STEP(), times.front());
  }
  return 1;
}

int vtkVTKHDFStructuredGridWriter::RequestData(
  vtkInformation*, vtkInformationVector**, vtkInformationVector*)
{
  this->HasReachedData = true;
  return this->Run(
    [this](simhdf::Request& request)
    {
      if (this->CollectSteps)
      {
        this->Recorder.record(
          request, this->GetSettings(), this, this->GetInputTime(this->GetRequestedTime()));
      }
      else
      {
        this->WriteFile(request);
      }
    });
}

void vtkVTKHDFStructuredGridWriter::WriteFile(const simhdf::Request& request)
{
  const std::vector<double> times = request.ranks().broadcast(this->GetTimesToWrite());
  simhdf::pipeline::RecordSettings settings = this->GetSettings();
  settings.replaceOnClose = times.size() > 1;
  simhdf::pipeline::Recorder recorder;
  if (times.empty())
  {
    recorder.record(request, settings, this, this->GetInputTime(0));
  }

  // The steps are fetched from here, not by CONTINUE_EXECUTING, so that a failure or a cancel at
  // any point unwinds through the recorder and takes the unfinished file with it.
  vtkInformation* input = this->GetInputInformation();
  const bool arePositions = input->Has(simhdf::timesArePositions()) != 0;
  const auto count = static_cast<double>(times.size());
  double done = 0;
  for (const double time : times)
  {
    int port = 0;
    vtkAlgorithm* producer = this->GetInputAlgorithm(0, 0, port);
    this->RequestShare(input);
    input->Set(Pipeline::UPDATE_TIME_STEP(), time);
    request.ranks().checkpoint();
    if (done > 0 && producer->GetExecutive()->Update(port) == 0)
    {
      this->FailForInput();
    }
    recorder.record(request, settings, this, {time, arePositions && times.front() >= 0},
      {done / count, (done + 1) / count});
    ++done;
  }
  recorder.close(settings);
}
