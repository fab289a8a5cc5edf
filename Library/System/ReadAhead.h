/**
 * Asks the system to bring parts of files into its cache, while the caller does other work.
 *
 *   os::ReadAhead ahead;
 *   ahead.start({ { "step_0002.h5", { { 0, 1 << 20 } } } });
 *
 * It keeps no copy of the bytes, and has a file open only while it hands in the requests.
 */
#pragma once

#include "Library/System/FileWatch.h"

#include <atomic>
#include <thread>

namespace simhdf::os
{

class ReadAhead
{
public:
  ReadAhead() = default;
  ReadAhead(const ReadAhead&) = delete;
  ReadAhead& operator=(const ReadAhead&) = delete;
  ~ReadAhead() { stop(); }

  /// It is only a hint, so nothing can fail. It ends what was started before.
  void start(FileRanges files);
  void stop();

private:
  void advise(const std::string& path, const std::vector<ByteRange>& ranges) const;

  std::thread thread_;
  std::atomic<bool> isStopping_ = false;
};

} // namespace simhdf::os
