/**
 * While a series is played, has the system fetch this rank's part of the next step from the disk.
 *
 * Finding where the next step's values lie would itself wait for the disk, so their place is
 * guessed: in the next file, where this step's were in this one; in the same file, as far on again
 * as this step's were from the last one's. Where a step is spread over files of one name in several
 * folders, the next step's are taken to lie beside them.
 */
#pragma once

#include "Library/System/ReadAhead.h"
#include "Readers/Common/FileSeries.h"

namespace simhdf
{

class Playback
{
public:
  /// The reads of a request come before those that were only guessed.
  void beforeStep() { ahead_.stop(); }

  /// `bytesRead` are those of the step at `position`.
  void afterStep(const std::vector<Step>& steps, Index position, os::FileRanges bytesRead);

private:
  os::ReadAhead ahead_;
  std::optional<Index> lastStep_;
  Index lastEnd_ = 0;
};

} // namespace simhdf
