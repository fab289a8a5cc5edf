/**
 * The files that a result was read from, to tell later whether it still holds.
 *
 *   os::FileWatch watch;
 *   watch.add(path);                       // before reading it
 *   ...
 *   if (watch.hasChanged()) { ... }        // read again
 */
#pragma once

#include "Library/System/FileStamp.h"

#include <map>
#include <mutex>

namespace simhdf::os
{

class FileWatch
{
public:
  FileWatch() = default;
  FileWatch(const FileWatch& other);
  FileWatch& operator=(const FileWatch&) = delete;

  /// Only the first call for a path counts. A missing file changes by appearing. Any thread may
  /// add.
  void add(const std::string& path);

  bool hasChanged() const;

private:
  mutable std::mutex mutex_;
  std::map<std::string, FileStamp> stamps_;
};

} // namespace simhdf::os
