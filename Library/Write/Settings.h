/**
 * A writer's options, with those that only the pipeline sets.
 */
#pragma once

#include <simhdf/WriteOptions.h>

#include <optional>

namespace simhdf::writing
{

struct Settings : WriteOptions
{
  /// Whether a new time before the file's last is nothing to remark on.
  bool stepsComeInAnyOrder = false;
  /// The time of position 0, if an earlier session of the same writer has chosen it.
  std::optional<double> firstPosition = {};
  /// The time from which a restart drops steps, if its own first step has been left out.
  std::optional<double> restartTime = {};

  bool continuesFile() const
  {
    return existingFile == ExistingFile::Append || existingFile == ExistingFile::Restart;
  }
};

} // namespace simhdf::writing
