#include "Writers/Pipeline/Recorder.h"

#include "Core/PipelineKeys.h"
#include "Library/Write/Arguments.h"
#include "Writers/Pipeline/GridStep.h"

#include <vtkAlgorithm.h>
#include <vtkInformation.h>

#include <filesystem>

namespace simhdf::pipeline
{
namespace
{

void addUpstream(vtkAlgorithm* algorithm, std::set<vtkAlgorithm*>& upstream)
{
  for (int port = 0; port < algorithm->GetNumberOfInputPorts(); ++port)
  {
    for (int i = 0; i < algorithm->GetNumberOfInputConnections(port); ++i)
    {
      vtkAlgorithm* producer = algorithm->GetInputAlgorithm(port, i);
      if (producer != nullptr && upstream.insert(producer).second)
      {
        addUpstream(producer, upstream);
      }
    }
  }
}

void requireNoFailure(const std::set<vtkAlgorithm*>& upstream, const std::string& file)
{
  for (vtkAlgorithm* algorithm : upstream)
  {
    if (const char* cause = algorithm->GetInformation()->Get(lastFailure()))
    {
      throw Error(file, "", text("is not finished, since the input has failed: ", cause));
    }
  }
}

void requireNotRead(const std::set<vtkAlgorithm*>& upstream, const std::string& file)
{
  for (vtkAlgorithm* algorithm : upstream)
  {
    vtkInformation* information = algorithm->GetInformation();
    for (int i = 0; i < information->Length(filesRead()); ++i)
    {
      std::error_code missing;
      if (std::filesystem::equivalent(information->Get(filesRead(), i), file, missing))
      {
        throw Error(file, "", "is read by the input itself; choose another name");
      }
    }
  }
}

} // namespace

void Recorder::follow(const RecordSettings& settings)
{
  const auto choices = [](const RecordSettings& of)
  { return std::tie(of.fileName, of.meshMode, of.compressionLevel, of.existingFile); };
  if (settings_ && choices(*settings_) == choices(settings))
  {
    return;
  }
  if (!settings_ && settings.isResumed)
  {
    begunFiles_.insert(settings.fileName);
  }
  if (settings_ && settings_->existingFile != settings.existingFile)
  {
    begunFiles_.clear();
  }
  settings_ = settings;
  hasSteps_ = ownsStaticFile_ = false;
}

void Recorder::open(const Ranks& ranks, const Box& grid)
{
  const bool isStatic = settings_->meshMode == MeshMode::Static;
  WriteOptions options;
  // Unlike the library's static file, this one keeps its step's time.
  options.meshMode = isStatic ? MeshMode::Auto : settings_->meshMode;
  options.existingFile = ownsStaticFile_         ? ExistingFile::Replace
    : begunFiles_.count(settings_->fileName) > 0 ? ExistingFile::Append
                                                 : settings_->existingFile;
  options.compressionLevel = settings_->compressionLevel;
  options.leftOutIsAbsent = true;
  options.replaceOnClose = settings_->replaceOnClose;
  options.warn = [this](const std::string& message) { request_->warn(message); };
  options.progress = [this](double fraction)
  { request_->progress(progress_[0] + fraction * (progress_[1] - progress_[0])); };
  file_.emplace(ranks, settings_->fileName, region::extentOf(grid), options);
  grid_ = grid;
  replacesEachTime_ = ranks.broadcast(isStatic && options.existingFile != ExistingFile::Append);
}

void Recorder::record(const Request& request, const RecordSettings& settings,
  vtkAlgorithm* algorithm, StepTime time, std::array<double, 2> progress)
{
  request_ = &request;
  progress_ = progress;
  follow(settings);
  request.progress(progress[0]);

  std::set<vtkAlgorithm*> upstream;
  addUpstream(algorithm, upstream);
  requireNoFailure(upstream, settings.fileName);
  const GridStep step(request, algorithm->GetInputDataObject(0, 0), time.value);
  if (step.grid().empty())
  {
    request.warn(settings.fileName + ": a step without any points is left out");
    return;
  }
  if (!hasSteps_ || ownsStaticFile_)
  {
    if (request.ranks().isRoot())
    {
      requireNotRead(upstream, settings.fileName);
    }
    open(request.ranks(), step.grid());
  }
  if (step.grid() != grid_)
  {
    throw Error(settings.fileName, "",
      text("holds the grid ", toString(grid_), ", but the input at time ", time.value, " has ",
        toString(step.grid()), "; a file's grid cannot change"));
  }

  if (time.isPosition)
  {
    file_->beginStepAtPosition(time.value);
  }
  else
  {
    file_->beginStep(time.value);
  }
  step.writeTo(*file_);
  file_->endStep();
  begunFiles_.insert(settings.fileName);
  hasSteps_ = true;
  ownsStaticFile_ = replacesEachTime_;
}

void Recorder::close(const RecordSettings& settings)
{
  if (!hasSteps_)
  {
    throw Error(settings.fileName, "", "is not written, since the input has no points");
  }
  file_->close();
}

} // namespace simhdf::pipeline
