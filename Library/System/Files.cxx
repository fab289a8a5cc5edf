#include "Library/System/Files.h"

#include <cerrno>
#include <ctime>

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace simhdf::os
{

bool lockAgainstSimHDF(int descriptor)
{
  // One byte far past any content, so that it never meets the locks that MPI-IO takes.
  struct flock range = {};
  range.l_type = F_WRLCK;
  range.l_whence = SEEK_SET;
  range.l_start = std::int64_t{1} << 62;
  range.l_len = 1;
  // On NFS, a reader's lock shows up here too.
  return ::fcntl(descriptor, F_OFD_SETLK, &range) == 0 ||
    ::fcntl(descriptor, F_OFD_GETLK, &range) != 0 || range.l_type != F_WRLCK;
}

bool lockAgainstHdf5Writers(int descriptor)
{
  return ::flock(descriptor, LOCK_SH | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool growFile(int descriptor, std::int64_t oldSize, std::int64_t newSize)
{
  int status = 0;
  do
  {
    status = ::fallocate(descriptor, 0, oldSize, newSize - oldSize);
  } while (status != 0 && errno == EINTR);
  // posix_fallocate would make up for a file system without this by writing every block twice.
  if (status != 0 && (errno == EOPNOTSUPP || errno == ENOSYS))
  {
    status = ::ftruncate(descriptor, newSize);
  }
  return status == 0;
}

void markModified(int descriptor)
{
  timespec times[2] = {{0, UTIME_OMIT}, {}};
  ::clock_gettime(CLOCK_REALTIME, &times[1]);
  ::futimens(descriptor, times); // Only the owner may. Others keep the kernel's time.
}

bool isCachedOnEachMachine(const std::string& path)
{
  struct statfs system = {};
  return ::statfs(path.c_str(), &system) != 0 || system.f_type == NFS_SUPER_MAGIC;
}

} // namespace simhdf::os
