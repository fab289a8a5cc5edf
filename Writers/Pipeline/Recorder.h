/**
 * Adds the steps that an algorithm sees to its file, over any number of requests.
 *
 *   recorder.record(request, settings, algorithm, {time, isPosition});       // collective
 *
 * `ExistingFile` applies only to a file that the recorder has not written to yet. From then on it
 * appends, even after other settings have changed, so no step is lost.
 */
#pragma once

#include "Writers/Pipeline/InputStep.h"

namespace simhdf::pipeline
{

struct RecordSettings
{
  std::string fileName;
  MeshMode meshMode = MeshMode::Auto;
  int compressionLevel = 0;
  ExistingFile existingFile = ExistingFile::Fail;
  bool asStructuredGrid = false;
  /// Whether the input must be one grid.
  bool isOnlyForGrids = false;
  /// Whether the settings come from a state file, and so an earlier run has begun the file.
  bool isResumed = false;
  bool replaceOnClose = false;
  /// Whether a composite stays one even if it holds the pieces of one grid.
  bool keepsBlocks = false;
};

class Recorder
{
public:
  /// Writes the data at the algorithm's input. `progress` is the part of the whole request, from
  /// and to, that this makes up.
  void record(const Request& request, const RecordSettings& settings, vtkAlgorithm* algorithm,
    StepTime time, std::array<double, 2> progress = {0, 1});

  /// Whether the file has taken a composite as one grid, which the present input no longer is.
  /// Collective.
  bool hasOutgrownGrid(const Request& request, vtkAlgorithm* algorithm, StepTime time) const;

  /// Throws if no step has had anything to write.
  void close(const Request& request, const RecordSettings& settings);

private:
  void follow(const RecordSettings& settings);
  void open(const Ranks& ranks, vtkAlgorithm* algorithm);

  std::optional<RecordSettings> settings_;
  /// The files that it has written to, with the time of position 0 in each. Only rank 0 knows that.
  std::map<std::string, std::optional<double>> begunFiles_;
  std::unique_ptr<writing::Session> session_;
  FileForm form_;
  /// See InputStep.
  std::string flattenedGrid_;
  /// See writing::Settings.
  std::optional<double> restartTime_;
  bool hasSteps_ = false;
  bool replacesEachTime_ = false;
  /// Whether the file holds only the one step that MeshMode Static last put there.
  bool ownsStaticFile_ = false;

  // For the session's callbacks, during `record`.
  const Request* request_ = nullptr;
  std::array<double, 2> progress_{};
};

} // namespace simhdf::pipeline
