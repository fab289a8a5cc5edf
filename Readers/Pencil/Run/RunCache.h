/**
 * What has been read from the files that describe a run, so that a series of snapshots reads them
 * once.
 */
#pragma once

#include "Readers/Common/InputFile.h"
#include "Readers/Common/ReadCache.h"
#include "Readers/Pencil/Run/Run.h"

#include <memory>

namespace simhdf::pencil
{

class RunCache
{
public:
  /// Gives `make()`, which reads `sources`, unless they are as they were at the last call with this
  /// key. Makes `file` depend on them.
  template <class T, class Make>
  std::shared_ptr<const T> get(const std::string& key, const InputFile& file,
    const std::vector<std::string>& sources, const Make& make)
  {
    std::string version;
    for (const std::string& source : sources)
    {
      file.dependOn(source);
      version += toString(os::FileStamp::of(source)) + ";";
    }
    return cache_.get<std::shared_ptr<const T>>(
      key + sources.front(), version, [&] { return std::make_shared<const T>(make()); });
  }

  std::shared_ptr<const Run> runOf(const InputFile& file)
  {
    return get<Run>("run ", file, filesOfRun(file.path()), [&] { return readRun(file.path()); });
  }

private:
  ReadCache cache_;
};

} // namespace simhdf::pencil
