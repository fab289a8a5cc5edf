/**
 * The name that the user gave, and the hidden draft beside it in which a new file grows.
 *
 *   auto file = destination.draft();       // .out.vtkhdf.partial
 *   destination.publish();                 // becomes out.vtkhdf, in one step
 *
 * A draft that is never published is removed. One that a killed writer leaves is taken over by the
 * next writer of that name.
 */
#pragma once

#include "Library/Transaction/LockedFile.h"

#include <array>
#include <filesystem>
#include <memory>

namespace simhdf::region
{

class Destination
{
public:
  /// Changes whenever the file does.
  using Stamp = std::array<Index, 4>;

  /// Throws unless the name is free, or leads to a regular file.
  explicit Destination(std::string name);
  ~Destination() { discardDraft(); }
  Destination(const Destination&) = delete;
  Destination& operator=(const Destination&) = delete;

  const std::string& name() const { return name_; }
  /// Absolute, and with symbolic links followed, so that a link stays a link.
  std::string path() const { return path_; }

  /// An empty file, as `mktemp` leaves it, has nothing to lose and does not count.
  bool exists() const;
  Stamp stamp() const;

  std::shared_ptr<h5::LockedFile> open() const;

  bool hasDraft() const { return draft_ != nullptr; }
  const std::shared_ptr<h5::LockedFile>& draft();
  void publish();
  void discardDraft() noexcept;

  /// Waits until the file and its name are on the disk.
  void sync() const;

private:
  [[noreturn]] void fail(const char* what) const;

  std::string name_;
  std::filesystem::path path_;
  std::shared_ptr<h5::LockedFile> draft_;
};

} // namespace simhdf::region
