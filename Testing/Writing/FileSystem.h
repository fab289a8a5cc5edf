/**
 * Takes the place of the C library's calls that change files, for the whole process, so that a test
 * can record them or make them fail. It concerns only files with ".vtkhdf" in their names.
 */
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace simhdf::file_system
{

/// What the record holds. Testing/Support/crashes.py replays it.
enum class Event : std::uint8_t
{
  Write,
  Resize,
  Sync,
  Rename,
  SyncFolder,
  /// Not calls, but marks of the program's own.
  StepFinished,
  Flushed,
  TimePassed
};

/// From now on, appends this rank's calls to a file that all ranks share.
void recordIn(const std::string& path, int rank);
void mark(Event event);

/// Makes one call fail as on a full disk, after that many others. A negative number means none.
void failAfter(long calls);
/// Makes every `close` fail, as NFS does when a quota is used up.
void useUpQuota();
/// Puts the steady clock forward.
void passTime(std::chrono::seconds time);

} // namespace simhdf::file_system
