#include "Library/Transaction/LockedFile.h"

#include "Library/Base/Error.h"

#include <cerrno>
#include <cstring>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace simhdf::h5
{
namespace
{

constexpr const char* unwritable = "cannot be written";

} // namespace

LockedFile::LockedFile(std::string path, std::string name, Open how)
  : path_(std::move(path))
  , name_(std::move(name))
  , descriptor_(::open(
      path_.c_str(), O_RDWR | O_CLOEXEC | (how == Open::Empty ? O_CREAT | O_NOFOLLOW : 0), 0666))
{
  if (descriptor_ < 0)
  {
    fail(unwritable);
  }
  try
  {
    lock();
    // ext4 writes a file out on closing if it was ever truncated to nothing.
    if (how == Open::Empty && size() > 0)
    {
      resize(0);
    }
  }
  catch (...)
  {
    ::close(descriptor_);
    throw;
  }
}

LockedFile::~LockedFile()
{
  ::close(descriptor_);
}

void LockedFile::fail(const char* what) const
{
  const int cause = errno;
  throw Error(name_, "", text(what, " (", systemMessage(cause), ')'));
}

void LockedFile::lock() const
{
  // One byte far past any content, so that it never meets the locks that MPI-IO takes.
  struct flock range = {};
  range.l_type = F_WRLCK;
  range.l_whence = SEEK_SET;
  range.l_start = Index{1} << 62;
  range.l_len = 1;
  // Some file systems have no locks, and on NFS a reader's lock shows up here.
  const bool isTaken = ::fcntl(descriptor_, F_OFD_SETLK, &range) != 0 &&
    ::fcntl(descriptor_, F_OFD_GETLK, &range) == 0 && range.l_type == F_WRLCK;
  // The last holder may have renamed the file between our opening and our locking it.
  struct stat opened = {};
  struct stat named = {};
  ::fstat(descriptor_, &opened);
  if (isTaken || ::stat(path_.c_str(), &named) != 0 || named.st_ino != opened.st_ino)
  {
    throw Error(name_, "", "is being written by another writer");
  }
}

Index LockedFile::size() const
{
  struct stat status = {};
  if (::fstat(descriptor_, &status) != 0)
  {
    fail("cannot be measured");
  }
  return status.st_size;
}

void LockedFile::read(Index address, void* bytes, Index count) const
{
  auto* first = static_cast<char*>(bytes);
  for (Index done = 0; done < count;)
  {
    const ssize_t moved = ::pread(descriptor_, first + done, count - done, address + done);
    if (moved == 0)
    {
      std::memset(first + done, 0, count - done);
      return;
    }
    if (moved < 0 && errno != EINTR)
    {
      fail("cannot be read");
    }
    done += std::max<Index>(moved, 0);
  }
}

void LockedFile::write(Index address, const void* bytes, Index count) const
{
  const auto* first = static_cast<const char*>(bytes);
  for (Index done = 0; done < count;)
  {
    const ssize_t moved = ::pwrite(descriptor_, first + done, count - done, address + done);
    if (moved < 0 && errno != EINTR)
    {
      fail(unwritable);
    }
    done += std::max<Index>(moved, 0);
  }
}

void LockedFile::resize(Index newSize) const
{
  const Index oldSize = size();
  if (newSize > oldSize)
  {
    int status = 0;
    do
    {
      status = ::fallocate(descriptor_, 0, oldSize, newSize - oldSize);
    } while (status != 0 && errno == EINTR);
    if (status == 0)
    {
      return;
    }
    // posix_fallocate would make up for a file system without this by writing every block twice.
    if (errno != EOPNOTSUPP && errno != ENOSYS)
    {
      fail(unwritable);
    }
  }
  if (newSize != oldSize && ::ftruncate(descriptor_, newSize) != 0)
  {
    fail(unwritable);
  }
}

void LockedFile::sync() const
{
  if (::fdatasync(descriptor_) != 0)
  {
    fail(unwritable);
  }
}

} // namespace simhdf::h5
