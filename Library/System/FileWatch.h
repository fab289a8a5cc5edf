/**
 * What a result was read from: the files, to tell later whether it still holds, and the bytes, to
 * guess where the next result will lie.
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
#include <vector>

namespace simhdf::os
{

struct ByteRange
{
  std::int64_t begin = 0;
  std::int64_t end = 0;
};

/// Bytes by the file that they lie in. The empty name stands for the main file.
using FileRanges = std::map<std::string, std::vector<ByteRange>>;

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

  /// Any thread may note. Of very many ranges, only the first are kept.
  void noteRead(ByteRange bytes, const std::string& otherFile = {});
  /// Those noted since the last call, in no order.
  FileRanges takeReads();

private:
  mutable std::mutex mutex_;
  std::map<std::string, FileStamp> stamps_;
  FileRanges reads_;
  std::size_t readCount_ = 0;
};

} // namespace simhdf::os
