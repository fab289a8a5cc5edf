#include "Library/Transaction/OutputPath.h"

#include "Library/Base/Error.h"

#include <cerrno>
#include <cstdio>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace simhdf::h5
{
namespace fs = std::filesystem;

OutputPath::OutputPath(std::string name)
  : name_(std::move(name))
{
  if (name_.empty())
  {
    throw Error("no file name is set");
  }
  path_ = fs::absolute(name_);
  // std::filesystem::canonical would stop at a link whose target is yet to be written.
  constexpr int mostLinks = 40;
  std::error_code problem;
  for (int links = 0; links < mostLinks && fs::is_symlink(path_, problem); ++links)
  {
    path_ = path_.parent_path() / fs::read_symlink(path_);
  }
  const fs::file_type type = fs::status(path_, problem).type();
  if (type != fs::file_type::regular && type != fs::file_type::not_found)
  {
    throw Error(name_, "",
      "cannot be written (" + (problem ? problem.message() : "not a regular file") + ")");
  }
}

void OutputPath::fail(const std::string& what) const
{
  const int cause = errno;
  throw Error(name_, "", text(what, " (", systemMessage(cause), ')'));
}

std::shared_ptr<LockedFile> OutputPath::open() const
{
  return std::make_shared<LockedFile>(path_, name_, LockedFile::Open::Existing);
}

void OutputPath::requireCreatable() const
{
  const std::string folder = path_.parent_path();
  if (::access(folder.c_str(), W_OK | X_OK) != 0)
  {
    fail("cannot be written in the folder " + folder);
  }
  // Renaming would get round the protection of a read-only file.
  if (::access(path_.c_str(), W_OK) != 0 && errno != ENOENT)
  {
    fail("cannot be written");
  }
}

const std::shared_ptr<LockedFile>& OutputPath::draft()
{
  if (draft_)
  {
    return draft_;
  }
  requireCreatable();
  constexpr std::size_t longestStem = 240;
  const std::string stem = path_.filename().string().substr(0, longestStem);
  draft_ = std::make_shared<LockedFile>(
    path_.parent_path() / ('.' + stem + ".partial"), name_, LockedFile::Open::Empty);
  if (struct stat old = {}; ::stat(path_.c_str(), &old) == 0)
  {
    // As far as this user and this file system allow.
    const char* draftPath = draft_->path().c_str();
    [[maybe_unused]] const bool keptOwner = ::chown(draftPath, old.st_uid, old.st_gid) == 0 ||
      ::chown(draftPath, static_cast<uid_t>(-1), old.st_gid) == 0;
    ::chmod(draftPath, old.st_mode & ACCESSPERMS);
  }
  return draft_;
}

os::FileStamp OutputPath::publish()
{
  // With the old file's locks, no other writer is inside a step that the rename would lose.
  const std::shared_ptr<LockedFile> replaced = exists() ? open() : nullptr;
  if (replaced)
  {
    draft_->sync();
  }
  if (std::rename(draft_->path().c_str(), path_.c_str()) != 0)
  {
    fail("cannot be put in place");
  }
  return std::exchange(draft_, nullptr)->stamp();
}

void OutputPath::discardDraft() noexcept
{
  if (draft_)
  {
    ::unlink(draft_->path().c_str());
    draft_.reset();
  }
}

void OutputPath::sync() const
{
  for (const fs::path& path : {path_, path_.parent_path()})
  {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const bool isSynced = descriptor >= 0 && ::fsync(descriptor) == 0;
    const int cause = errno;
    ::close(descriptor);
    // A folder need not be readable, and some file systems cannot sync one.
    if (!isSynced && path == path_)
    {
      throw Error(name_, "", "cannot be written (" + systemMessage(cause) + ")");
    }
  }
}

} // namespace simhdf::h5
