#include "Writers/vtkVTKHDFGenericWriter.h"

#include "Core/PipelineKeys.h"
#include "Writers/Pipeline/Recorder.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using Pipeline = vtkStreamingDemandDrivenPipeline;

vtkStandardNewMacro(vtkVTKHDFGenericWriter);

vtkVTKHDFGenericWriter::vtkVTKHDFGenericWriter()
{
  this->SetNumberOfOutputPorts(0);
  this->SetExistingFile(REPLACE);
}

void vtkVTKHDFGenericWriter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "WriteAllTimeSteps: " << this->WriteAllTimeSteps << '\n'
     << indent << "CollectSteps: " << this->CollectSteps << '\n';
}

int vtkVTKHDFGenericWriter::Write()
{
  this->HasReachedData = false;
  this->Modified();
  this->GetExecutive()->Update();
  if (!this->HasReachedData)
  {
    // Ranks whose input did work learn of this at their first agreement.
    this->Run(
      [this](simhdf::Request&) {
        throw simhdf::Error(this->GetFileName(), "", "is not written, since the input has failed");
      });
  }
  return *this->GetLastError() == '\0' ? 1 : 0;
}

std::vector<double> vtkVTKHDFGenericWriter::GetTimesToWrite()
{
  vtkInformation* input = this->GetInputInformation();
  const double* times = input->Get(Pipeline::TIME_STEPS());
  if (!this->WriteAllTimeSteps || this->CollectSteps || this->GetMeshMode() == STATIC)
  {
    return {};
  }
  return {times, times + input->Length(Pipeline::TIME_STEPS())};
}

int vtkVTKHDFGenericWriter::RequestDataObject(
  vtkInformation*, vtkInformationVector**, vtkInformationVector*)
{
  return 1;
}

int vtkVTKHDFGenericWriter::RequestUpdateExtent(
  vtkInformation*, vtkInformationVector**, vtkInformationVector*)
{
  vtkInformation* input = this->GetInputInformation();
  this->RequestShare(input, 0);
  if (const std::vector<double> times = this->GetTimesToWrite(); !times.empty())
  {
    input->Set(Pipeline::UPDATE_TIME_STEP(), times.front());
  }
  return 1;
}

int vtkVTKHDFGenericWriter::RequestData(
  vtkInformation*, vtkInformationVector**, vtkInformationVector*)
{
  return this->Run(
    [this](simhdf::Request& request)
    {
      if (this->CollectSteps)
      {
        this->RecordStep(request);
      }
      else
      {
        this->WriteFile(request);
      }
    });
}

void vtkVTKHDFGenericWriter::WriteFile(const simhdf::Request& request)
{
  const std::vector<double> times = request.ranks().broadcast(this->GetTimesToWrite());
  simhdf::pipeline::RecordSettings settings = this->GetSettings();
  settings.replaceOnClose = times.size() > 1;
  if (times.empty())
  {
    simhdf::pipeline::Recorder recorder;
    recorder.record(request, settings, this, this->GetInputTime(0));
    recorder.close(request, settings);
  }
  else if (!this->WriteSteps(request, settings, times))
  {
    settings.keepsBlocks = true;
    settings.existingFile = simhdf::ExistingFile::Replace;
    this->WriteSteps(request, settings, times);
  }
}

// The steps are fetched from here, not by CONTINUE_EXECUTING, so that a failure or a cancel at any
// point unwinds through the recorder and takes the unfinished file with it.
bool vtkVTKHDFGenericWriter::WriteSteps(const simhdf::Request& request,
  const simhdf::pipeline::RecordSettings& settings, const std::vector<double>& times)
{
  simhdf::pipeline::Recorder recorder;
  vtkInformation* input = this->GetInputInformation();
  const bool arePositions = input->Has(simhdf::timesArePositions()) != 0 && times.front() >= 0;
  const bool mayStartAgain = this->GetExistingFile() == REPLACE || this->GetExistingFile() == FAIL;
  const auto count = static_cast<double>(times.size());
  double done = 0;
  for (const double time : times)
  {
    this->RequestShare(input, 0);
    input->Set(Pipeline::UPDATE_TIME_STEP(), time);
    if (done > 0 || settings.keepsBlocks)
    {
      request.ranks().checkpoint();
      this->UpdateInput();
    }
    if (mayStartAgain && recorder.hasOutgrownGrid(request, this, {time, arePositions}))
    {
      return false;
    }
    recorder.record(
      request, settings, this, {time, arePositions}, {done / count, (done + 1) / count});
    ++done;
  }
  recorder.close(request, settings);
  return true;
}
