#include "Library/System/FileWatch.h"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <thread>
#include <utility>

namespace simhdf::os
{
namespace
{

/// Files get their times from a clock that ticks every few milliseconds. A second write within the
/// tick of the first would leave the stamp as it is, so reading must not start before the next.
void waitForNextTick(const FileStamp& stamp)
{
  using std::chrono::nanoseconds;
  timespec resolution{};
  clock_getres(CLOCK_REALTIME_COARSE, &resolution);
  const nanoseconds tick(resolution.tv_nsec);
  const auto age = std::chrono::system_clock::now().time_since_epoch() - nanoseconds(stamp.changed);
  if (age >= nanoseconds(0) && age < tick)
  {
    std::this_thread::sleep_for(tick - age);
  }
}

} // namespace

FileWatch::FileWatch(const FileWatch& other)
{
  const std::lock_guard lock(other.mutex_);
  stamps_ = other.stamps_;
}

void FileWatch::add(const std::string& path)
{
  const std::lock_guard lock(mutex_);
  if (const auto [entry, isNew] = stamps_.try_emplace(path); isNew)
  {
    entry->second = FileStamp::of(path);
    waitForNextTick(entry->second);
  }
}

bool FileWatch::hasChanged() const
{
  const std::lock_guard lock(mutex_);
  return std::any_of(stamps_.begin(), stamps_.end(),
    [](const auto& entry) { return FileStamp::of(entry.first) != entry.second; });
}

void FileWatch::noteRead(ByteRange bytes, const std::string& otherFile)
{
  constexpr std::size_t mostRanges = 1 << 18;
  const std::lock_guard lock(mutex_);
  if (readCount_++ < mostRanges)
  {
    reads_[otherFile].push_back(bytes);
  }
}

FileRanges FileWatch::takeReads()
{
  const std::lock_guard lock(mutex_);
  readCount_ = 0;
  return std::exchange(reads_, {});
}

} // namespace simhdf::os
