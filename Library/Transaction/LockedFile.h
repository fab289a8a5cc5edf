/**
 * A file that this process alone may write, for as long as this lives.
 *
 *   h5::LockedFile file("run.vtkhdf", "run.vtkhdf", h5::LockedFile::Open::Existing);
 *   file.write(address, bytes, size);
 *
 * The locks keep out other SimHDF writers, and programs that open the file to write through HDF5.
 * No reader stops a write, and no write stops a reader. Every failure is an Error that names the
 * file and the system's cause.
 */
#pragma once

#include "Library/Base/Range.h"
#include "Library/System/FileStamp.h"

#include <string>

namespace simhdf::h5
{

class LockedFile
{
public:
  enum class Open : std::uint8_t
  {
    Existing,
    /// Creates the file, or empties one that a killed writer has left.
    Empty
  };

  /// Messages speak of the file as `name`.
  LockedFile(std::string path, std::string name, Open how);
  ~LockedFile();
  LockedFile(const LockedFile&) = delete;
  LockedFile& operator=(const LockedFile&) = delete;

  const std::string& path() const { return path_; }
  const std::string& name() const { return name_; }
  os::FileStamp stamp() const { return os::FileStamp::ofOpen(descriptor_); }
  Index size() const { return stamp().size; }
  /// False once the file has been moved, deleted or replaced.
  bool isAtPath() const { return os::FileStamp::of(path_).isSameFileAs(stamp()); }

  /// Bytes past the end read as zeros.
  void read(Index address, void* bytes, Index count) const;
  void write(Index address, const void* bytes, Index count) const;

  /// Takes the disk space for what it adds, so that later writes into it do not run out.
  void resize(Index newSize) const;

  /// Waits until the content is on the disk.
  void sync() const;

  /// Ends a series of writes. Throws for an error that the file system reports only on closing, as
  /// NFS does when a quota is used up.
  void finishWrites() const;

private:
  [[noreturn]] void fail(const char* what) const;
  void lock() const;

  std::string path_;
  std::string name_;
  int descriptor_;
};

} // namespace simhdf::h5
