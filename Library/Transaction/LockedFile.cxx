#include "Library/Transaction/LockedFile.h"

#include "Library/Base/Error.h"
#include "Library/System/Files.h"

#include <cerrno>
#include <cstring>

#include <fcntl.h>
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
  if (!os::lockAgainstHdf5Writers(descriptor_))
  {
    throw Error(name_, "", "is open for writing in another program; close it there");
  }
  // The last holder may have renamed the file between our opening and our locking it.
  if (!os::lockAgainstSimHDF(descriptor_) || !isAtPath())
  {
    throw Error(name_, "", "is being written by another writer");
  }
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
  if (newSize > oldSize ? !os::growFile(descriptor_, oldSize, newSize)
                        : newSize < oldSize && ::ftruncate(descriptor_, newSize) != 0)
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

void LockedFile::finishWrites() const
{
  // Closing a duplicate gives the same answer, and keeps the locks.
  if (::close(::fcntl(descriptor_, F_DUPFD_CLOEXEC, 0)) != 0)
  {
    fail(unwritable);
  }
  os::markModified(descriptor_);
}

} // namespace simhdf::h5
