#include "Library/System/FileStamp.h"

#include <sys/stat.h>

namespace simhdf::os
{
namespace
{

FileStamp stampOf(const struct stat& status)
{
  return {status.st_dev, status.st_ino, status.st_size,
    status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec,
    status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

} // namespace

FileStamp FileStamp::of(const std::string& path)
{
  struct stat status = {};
  return ::stat(path.c_str(), &status) == 0 ? stampOf(status) : FileStamp();
}

FileStamp FileStamp::ofOpen(int descriptor)
{
  struct stat status = {};
  return ::fstat(descriptor, &status) == 0 ? stampOf(status) : FileStamp();
}

std::string toString(const FileStamp& stamp)
{
  return std::to_string(stamp.inode) + ' ' + std::to_string(stamp.size) + ' ' +
    std::to_string(stamp.changed) + ' ' + std::to_string(stamp.modified);
}

} // namespace simhdf::os
