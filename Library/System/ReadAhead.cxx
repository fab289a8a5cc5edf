#include "Library/System/ReadAhead.h"

#include <algorithm>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace simhdf::os
{

void ReadAhead::start(FileRanges files)
{
  stop();
  std::int64_t bytes = 0;
  for (const auto& [path, ranges] : files)
  {
    for (const ByteRange range : ranges)
    {
      bytes += range.end - range.begin;
    }
  }
  const auto adviseAll = [this, all = std::move(files)]
  {
    for (auto file = all.begin(); file != all.end() && !isStopping_; ++file)
    {
      advise(file->first, file->second);
    }
  };
  // A few requests return at once. Many wait for room in the disk's queue.
  constexpr std::int64_t worthAThread = 2 << 20;
  if (bytes < worthAThread)
  {
    adviseAll();
    return;
  }
  try
  {
    thread_ = std::thread(adviseAll);
  }
  catch (const std::system_error&)
  {
    // Without a thread, the step is read when it is asked for.
  }
}

void ReadAhead::stop()
{
  if (thread_.joinable())
  {
    isStopping_ = true;
    thread_.join();
    isStopping_ = false;
  }
}

void ReadAhead::advise(const std::string& path, const std::vector<ByteRange>& ranges) const
{
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0)
  {
    return;
  }
  // Linux cuts each request down to the device's read-ahead size, which may be as small as this.
  constexpr std::int64_t mostAtOnce = 128 << 10;
  for (const ByteRange range : ranges)
  {
    for (std::int64_t at = range.begin; at < range.end && !isStopping_; at += mostAtOnce)
    {
      posix_fadvise(descriptor, at, std::min(mostAtOnce, range.end - at), POSIX_FADV_WILLNEED);
    }
  }
  ::close(descriptor);
}

} // namespace simhdf::os
