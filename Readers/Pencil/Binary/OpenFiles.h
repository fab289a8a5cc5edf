/**
 * The ranks' files that are being read. There may be thousands, so only the latest few stay open.
 * Any thread may use it, and several at once.
 */
#pragma once

#include "Readers/Common/InputFile.h"
#include "Readers/Pencil/Binary/RankFiles.h"

#include <deque>
#include <memory>
#include <mutex>

namespace simhdf::pencil
{

/// A file that has been checked, and where its values are.
struct OpenFile
{
  OpenFile(const std::string& path, const InputFile& step)
    : file(path, &step)
  {
  }

  RecordFile file;
  Record values;
  /// Only in a file of particles.
  Record ids;
};

class OpenFiles
{
public:
  /// Fills in the records of the file with this number, or throws if it is not sound.
  using Check = std::function<void(std::size_t number, OpenFile&)>;

  /// `path` is that of any of the files. `input` will depend on those that are opened.
  OpenFiles(const InputFile& input, const Decomposition& decomposition, std::string path, Check);

  /// If the file is not sound, the Error names all that are not.
  std::shared_ptr<const OpenFile> get(std::size_t number) const;

  /// The most that are kept open. Each thread that reads may hold one more.
  static constexpr std::size_t capacity = 32;

private:
  std::shared_ptr<const OpenFile> open(std::size_t number) const;

  const InputFile& input_;
  const Decomposition& decomposition_;
  std::string path_;
  Check check_;
  mutable std::mutex mutex_;
  mutable std::deque<std::pair<std::size_t, std::shared_ptr<const OpenFile>>> latest_;
};

} // namespace simhdf::pencil
