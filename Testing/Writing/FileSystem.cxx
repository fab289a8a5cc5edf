#include "Testing/Writing/FileSystem.h"

#include <array>
#include <cerrno>
#include <climits>
#include <string_view>

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

namespace simhdf::file_system
{
namespace
{

int record = -1;
int ownRank = 0;
double callsUntilFailure = -1;
bool isOverQuota = false;
std::chrono::seconds timePassed{0};

struct stat statusOf(int file)
{
  struct stat status = {};
  fstat(file, &status);
  return status;
}

bool isOutput(int file)
{
  std::array<char, PATH_MAX> path{};
  const std::string link = "/proc/self/fd/" + std::to_string(file);
  return readlink(link.c_str(), path.data(), path.size() - 1) > 0 &&
    std::string_view(path.data()).find(".vtkhdf") != std::string_view::npos;
}

void note(Event event, int file, std::int64_t address = 0, std::string_view bytes = {})
{
  if (record < 0 || (file >= 0 && !isOutput(file)))
  {
    return;
  }
  const std::array<std::int64_t, 5> header{static_cast<int>(event), ownRank,
    static_cast<std::int64_t>(statusOf(file).st_ino), address,
    static_cast<std::int64_t>(bytes.size())};
  const std::string entry =
    std::string(reinterpret_cast<const char*>(&header), sizeof header).append(bytes);
  syscall(SYS_write, record, entry.data(), entry.size());
}

/// The calls for single small chunks are many and alike, so they count for less.
bool failsNow(int file, std::size_t bytes)
{
  if (callsUntilFailure < 0 || !isOutput(file))
  {
    return false;
  }
  callsUntilFailure -= bytes < 100 ? 1.0 / 32 : 1;
  errno = ENOSPC;
  return callsUntilFailure < 0;
}

int sync(int file)
{
  note(S_ISDIR(statusOf(file).st_mode) ? Event::SyncFolder : Event::Sync,
    S_ISDIR(statusOf(file).st_mode) ? -1 : file);
  return failsNow(file, SIZE_MAX) ? -1 : 0; // The tests need no real wait for the disk.
}

} // namespace

void recordIn(const std::string& path, int rank)
{
  record = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0666);
  ownRank = rank;
}

void mark(Event event)
{
  note(event, -1);
}

void failAfter(long calls)
{
  callsUntilFailure = static_cast<double>(calls);
}

void useUpQuota()
{
  isOverQuota = true;
}

void passTime(std::chrono::seconds time)
{
  timePassed += time;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C"
{
  ssize_t pwrite(int file, const void* bytes, std::size_t count, off_t address)
  {
    note(Event::Write, file, address, {static_cast<const char*>(bytes), count});
    return failsNow(file, count) ? -1 : syscall(SYS_pwrite64, file, bytes, count, address);
  }

  ssize_t pwritev(int file, const iovec* parts, int count, off_t address)
  {
    ssize_t written = 0;
    for (const iovec* part = parts; part < parts + count; ++part)
    {
      written += pwrite(file, part->iov_base, part->iov_len, address + written);
    }
    return written;
  }

  int fallocate(int file, int mode, off_t address, off_t count)
  {
    note(Event::Resize, file, address + count);
    return failsNow(file, count)
      ? -1
      : static_cast<int>(syscall(SYS_fallocate, file, mode, address, count));
  }

  int ftruncate(int file, off_t size) noexcept
  {
    note(Event::Resize, file, size);
    return static_cast<int>(syscall(SYS_ftruncate, file, size));
  }

  int fsync(int file)
  {
    return sync(file);
  }

  int fdatasync(int file)
  {
    return sync(file);
  }

  int rename(const char* from, const char* to) noexcept
  {
    const int file = open(from, O_PATH);
    note(Event::Rename, file);
    syscall(SYS_close, file);
    return static_cast<int>(syscall(SYS_renameat, AT_FDCWD, from, AT_FDCWD, to));
  }

  int close(int file)
  {
    const bool fails = isOverQuota && isOutput(file);
    const auto status = static_cast<int>(syscall(SYS_close, file));
    errno = fails ? EDQUOT : errno;
    return fails ? -1 : status;
  }

  int clock_gettime(clockid_t clock, timespec* time) noexcept
  {
    const auto status = static_cast<int>(syscall(SYS_clock_gettime, clock, time));
    time->tv_sec += clock == CLOCK_MONOTONIC ? timePassed.count() : 0;
    return status;
  }
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

} // namespace simhdf::file_system
