#include "Writers/Pipeline/Recorder.h"

#include "Writers/Pipeline/Upstream.h"

#include <vtkAlgorithm.h>

namespace simhdf::pipeline
{
namespace
{

FileForm formOf(const vtkhdf::Contents& contents, const RecordSettings& settings)
{
  FileForm form{Shaping::Any, settings.asStructuredGrid || settings.isOnlyForGrids, {},
    !settings.isOnlyForGrids};
  for (const vtkhdf::Block& block : contents.blocks)
  {
    form.shaping =
      block.type == vtkhdf::DataType::UnstructuredGrid ? Shaping::OneMesh : Shaping::OneGrid;
    if (block.type == vtkhdf::DataType::StructuredGrid)
    {
      form.structuredBlocks.push_back(block.path);
    }
  }
  form.shaping = settings.isOnlyForGrids           ? Shaping::OneGrid
    : contents.isComposite || settings.keepsBlocks ? Shaping::Blocks
                                                   : form.shaping;
  return form;
}

} // namespace

void Recorder::follow(const RecordSettings& settings)
{
  const auto choices = [](const RecordSettings& of)
  {
    return std::tie(
      of.fileName, of.meshMode, of.compressionLevel, of.existingFile, of.asStructuredGrid);
  };
  if (settings_ && choices(*settings_) == choices(settings))
  {
    return;
  }
  if (!settings_ && settings.isResumed)
  {
    begunFiles_[settings.fileName];
  }
  if (settings_ && settings_->existingFile != settings.existingFile)
  {
    begunFiles_.clear();
  }
  settings_ = settings;
  session_.reset();
  restartTime_.reset();
  hasSteps_ = ownsStaticFile_ = false;
}

void Recorder::open(const Ranks& ranks, vtkAlgorithm* algorithm)
{
  const std::string& name = settings_->fileName;
  const bool isStatic = settings_->meshMode == MeshMode::Static;
  const auto begun = begunFiles_.find(name);
  writing::Settings options;
  // Unlike the library's static file, this one keeps its step's time.
  options.meshMode = isStatic ? MeshMode::Auto : settings_->meshMode;
  options.existingFile = ownsStaticFile_ ? ExistingFile::Replace
    : begun != begunFiles_.end()         ? ExistingFile::Append
                                         : settings_->existingFile;
  options.firstPosition = begun != begunFiles_.end() ? begun->second : std::nullopt;
  options.restartTime = restartTime_;
  options.compressionLevel = settings_->compressionLevel;
  options.leftOutIsAbsent = options.arraysMayChangeType = options.stepsComeInAnyOrder = true;
  options.replaceOnClose = settings_->replaceOnClose;
  options.warn = [this](const std::string& message) { request_->warn(message); };
  options.progress = [this](double fraction)
  { request_->progress(progress_[0] + fraction * (progress_[1] - progress_[0])); };
  replacesEachTime_ = isStatic && !options.continuesFile();

  if (ranks.isRoot())
  {
    Upstream::requireNotRead(algorithm, name);
  }
  session_ = std::make_unique<writing::Session>(ranks, name, options);
  writing::Coordinator* root = session_->coordinator();
  form_ = ranks.broadcast(root != nullptr ? formOf(root->contents(), *settings_) : FileForm());
}

void Recorder::record(const Request& request, const RecordSettings& settings,
  vtkAlgorithm* algorithm, StepTime time, std::array<double, 2> progress)
{
  const Ranks& ranks = request.ranks();
  request_ = &request;
  progress_ = progress;
  follow(settings);
  // Each step is whole in itself, so a file that the user has deleted can simply begin again.
  const bool isDeleted = hasSteps_ && !settings.replaceOnClose && ranks.isRoot() &&
    !os::FileStamp::of(settings.fileName).exists();
  try
  {
    request.progress(progress[0]);
    if (ranks.any(session_ == nullptr || ownsStaticFile_ || isDeleted))
    {
      session_.reset();
      open(ranks, algorithm);
    }
    InputStep step(request, algorithm->GetInputDataObject(0, 0), time.value, form_);
    if (step.isEmpty())
    {
      request.warn(settings.fileName + ": a step without any points is left out");
      if (!hasSteps_ && !restartTime_ && !time.isPosition)
      {
        restartTime_ = time.value;
        session_.reset();
      }
      return;
    }
    flattenedGrid_ = step.flattenedGrid();
    form_ = step.writeTo(*session_, time);
  }
  catch (...)
  {
    // The next step starts from the file as it is then.
    session_.reset();
    throw;
  }
  const writing::Coordinator* root = session_->coordinator();
  begunFiles_[settings.fileName] = root != nullptr ? root->firstPosition() : 0;
  hasSteps_ = true;
  ownsStaticFile_ = replacesEachTime_;
}

bool Recorder::hasOutgrownGrid(const Request& request, vtkAlgorithm* algorithm, StepTime time) const
{
  return !flattenedGrid_.empty() && !settings_->isOnlyForGrids &&
    InputStep(request, algorithm->GetInputDataObject(0, 0), time.value, {}).flattenedGrid() !=
    flattenedGrid_;
}

void Recorder::close(const Request& request, const RecordSettings& settings)
{
  if (!hasSteps_)
  {
    throw Error(settings.fileName, "", "is not written, since the input has no points");
  }
  request.ranks().checkpoint();
  session_->close();
}

} // namespace simhdf::pipeline
