/**
 * Adds the steps that an algorithm sees to its file, over any number of requests.
 *
 *   recorder.record(request, settings, algorithm, { time, isPosition });       // collective
 *
 * `ExistingFile` applies only to a file that the recorder has not written to yet. From then on it
 * appends, even after other settings have changed, so no step is lost.
 */
#pragma once

#include "Core/Request.h"
#include "Library/Base/Box.h"
#include <simhdf/StructuredGridFile.h>

namespace simhdf::pipeline
{

struct RecordSettings
{
  std::string fileName;
  MeshMode meshMode = MeshMode::Auto;
  int compressionLevel = 0;
  ExistingFile existingFile = ExistingFile::Fail;
  /// Whether the settings come from a state file, and so an earlier session has begun the file.
  bool isResumed = false;
  bool replaceOnClose = false;
};

struct StepTime
{
  double value = 0;
  bool isPosition = true;
};

class Recorder
{
public:
  /// Writes the data at the algorithm's input. `progress` is the part of the whole request, from
  /// and to, that this makes up.
  void record(const Request& request, const RecordSettings& settings, vtkAlgorithm* algorithm,
    StepTime time, std::array<double, 2> progress = {0, 1});

  /// Throws if no step has had any points.
  void close(const RecordSettings& settings);

private:
  void follow(const RecordSettings& settings);
  void open(const Ranks& ranks, const Box& grid);

  std::optional<RecordSettings> settings_;
  std::set<std::string> begunFiles_;
  /// Whether a step has been written with the present settings.
  bool hasSteps_ = false;
  bool replacesEachTime_ = false;
  /// Whether the file holds only the one step that MeshMode Static last put there.
  bool ownsStaticFile_ = false;
  std::optional<StructuredGridFile> file_;
  Box grid_;

  // For the file's callbacks, during `record`.
  const Request* request_ = nullptr;
  std::array<double, 2> progress_{};
};

} // namespace simhdf::pipeline
