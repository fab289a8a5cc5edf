/**
 * One file of a series, as a format gets it. The format opens it in its own way.
 *
 *   const h5::Group& root = file.root();                // for HDF5
 *   file.dependOn(folder + "/proc7/VAR3");              // before opening any other file
 *
 * What was read from it is kept until the file changes, or one that it depends on. Files that HDF5
 * reaches by itself, through links or virtual datasets, count without being named.
 */
#pragma once

#include "Library/Hdf5/Objects.h"
#include "Library/System/FileWatch.h"

namespace simhdf
{

class InputFile
{
public:
  InputFile(std::string path, os::FileWatch& watch)
    : path_(std::move(path))
    , watch_(watch)
  {
    watch_.add(path_);
  }

  const std::string& path() const { return path_; }

  /// Opens it as HDF5 at the first call. It stays open for as long as this object lives.
  const h5::Group& root() const { return root_ ? *root_ : root_.emplace(openOther(path_)); }

  /// Any thread may call this.
  void dependOn(const std::string& other) const { watch_.add(other); }

  /// For reading ahead, in a step that is spread over files of one name in several folders. Any
  /// thread may call this.
  void noteRead(const std::string& other, os::ByteRange bytes) const
  {
    watch_.noteRead(bytes, other);
  }

  /// Opens another HDF5 file, and depends on it.
  h5::Group openOther(const std::string& other) const { return h5::openFile(other, &watch_); }

private:
  std::string path_;
  os::FileWatch& watch_;
  mutable std::optional<h5::Group> root_;
};

} // namespace simhdf
