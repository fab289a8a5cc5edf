#include "Library/Write/Destination.h"

#include "Library/Base/Error.h"

#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace simhdf::region
{
namespace fs = std::filesystem;

Destination::Destination(std::string name)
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

void Destination::fail(const char* what) const
{
  const int cause = errno;
  throw Error(name_, "", text(what, " (", systemMessage(cause), ')'));
}

bool Destination::exists() const
{
  return stamp()[0] > 0;
}

Destination::Stamp Destination::stamp() const
{
  struct stat status = {};
  if (::stat(path_.c_str(), &status) != 0)
  {
    return {};
  }
  return {status.st_size, static_cast<Index>(status.st_ino), status.st_mtim.tv_sec,
    status.st_mtim.tv_nsec};
}

std::shared_ptr<h5::LockedFile> Destination::open() const
{
  return std::make_shared<h5::LockedFile>(path_, name_, h5::LockedFile::Open::Existing);
}

const std::shared_ptr<h5::LockedFile>& Destination::draft()
{
  if (draft_)
  {
    return draft_;
  }
  // Renaming would get round the protection of a read-only file.
  struct stat old = {};
  const bool replaces = ::stat(path_.c_str(), &old) == 0;
  if (replaces && ::access(path_.c_str(), W_OK) != 0)
  {
    fail("cannot be written");
  }
  constexpr std::size_t longestStem = 240;
  const std::string stem = path_.filename().string().substr(0, longestStem);
  draft_ = std::make_shared<h5::LockedFile>(
    path_.parent_path() / ('.' + stem + ".partial"), name_, h5::LockedFile::Open::Empty);
  if (replaces)
  {
    // As far as this user and this file system allow.
    const char* draftPath = draft_->path().c_str();
    [[maybe_unused]] const bool keptOwner = ::chown(draftPath, old.st_uid, old.st_gid) == 0 ||
      ::chown(draftPath, static_cast<uid_t>(-1), old.st_gid) == 0;
    ::chmod(draftPath, old.st_mode & ACCESSPERMS);
  }
  return draft_;
}

void Destination::publish()
{
  if (std::rename(draft_->path().c_str(), path_.c_str()) != 0)
  {
    fail("cannot be put in place");
  }
  draft_.reset();
}

void Destination::discardDraft() noexcept
{
  if (draft_)
  {
    ::unlink(draft_->path().c_str());
    draft_.reset();
  }
}

void Destination::sync() const
{
  open()->sync();
  const int folder = ::open(path_.parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  if (folder >= 0)
  {
    ::fsync(folder);
    ::close(folder);
  }
}

} // namespace simhdf::region
