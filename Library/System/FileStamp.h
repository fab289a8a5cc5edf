/**
 * Tells whether a file has changed, without reading it.
 *
 *   const os::FileStamp before = os::FileStamp::of(path);
 *   ...
 *   if (os::FileStamp::of(path) != before) { ... }
 *
 * It holds the time of the last change to the inode, which no program can set back, as `cp -p`
 * sets back the time of modification. So a rename or a `chmod` also counts as a change.
 */
#pragma once

#include <cstdint>
#include <string>
#include <tuple>

namespace simhdf::os
{

struct FileStamp
{
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::int64_t size = 0;
  /// In nanoseconds since 1970.
  std::int64_t changed = 0;
  std::int64_t modified = 0;

  /// All zeros if there is no such file.
  static FileStamp of(const std::string& path);
  static FileStamp ofOpen(int descriptor);

  bool exists() const { return inode != 0; }
  bool isSameFileAs(const FileStamp& other) const
  {
    return device == other.device && inode == other.inode;
  }

  bool operator==(const FileStamp& other) const
  {
    return isSameFileAs(other) &&
      std::tie(size, changed, modified) == std::tie(other.size, other.changed, other.modified);
  }
  bool operator!=(const FileStamp& other) const { return !(*this == other); }
};

/// For keys of caches. It leaves out the device, whose number differs from machine to machine.
std::string toString(const FileStamp& stamp);

} // namespace simhdf::os
