/**
 * The name that the user gave, and the hidden draft beside it in which a new file grows.
 *
 *   auto file = output.draft();       // .out.vtkhdf.partial
 *   output.publish();                 // becomes out.vtkhdf, in one step
 *
 * A draft that is never published is removed. One that a killed writer leaves is taken over by the
 * next writer of that name.
 */
#pragma once

#include "Library/Transaction/LockedFile.h"

#include <filesystem>
#include <memory>

namespace simhdf::h5
{

class OutputPath
{
public:
  /// Throws unless the name is free, or leads to a regular file.
  explicit OutputPath(std::string name);
  ~OutputPath() { discardDraft(); }
  OutputPath(const OutputPath&) = delete;
  OutputPath& operator=(const OutputPath&) = delete;

  const std::string& name() const { return name_; }
  /// Absolute, and with symbolic links followed, so that a link stays a link.
  std::string path() const { return path_; }

  os::FileStamp stamp() const { return os::FileStamp::of(path_); }
  /// An empty file, as `mktemp` leaves it, has nothing to lose and does not count.
  bool exists() const { return stamp().size > 0; }

  std::shared_ptr<LockedFile> open() const;

  /// Throws unless a draft could be made and published.
  void requireCreatable() const;
  bool hasDraft() const { return draft_ != nullptr; }
  const std::shared_ptr<LockedFile>& draft();
  const std::string& draftPath() const { return draft_->path(); }
  /// If that replaces a file, it first waits until the draft is on the disk. Gives the new stamp.
  os::FileStamp publish();
  void discardDraft() noexcept;

  /// Waits until the file and its name are on the disk.
  void sync() const;

private:
  [[noreturn]] void fail(const std::string& what) const;

  std::string name_;
  std::filesystem::path path_;
  std::shared_ptr<LockedFile> draft_;
};

} // namespace simhdf::h5
