/**
 * Gets a rank's bytes into the file, at addresses that rank 0 has given them.
 *
 * Each rank opens the file for itself through MPI-IO, and makes no collective call on it: every
 * byte has one writer, and a rank whose write fails cannot leave the others waiting inside MPI-IO.
 * Where the ranks cannot share the file, they send their bytes to rank 0 instead.
 */
#pragma once

#include "Library/Base/Ranks.h"
#include "Library/Transaction/LockedFile.h"
#include "Library/Write/Orders.h"
#include "Library/Write/Settings.h"

namespace simhdf::writing
{

/// What the option, or else the variable SIMHDF_BACK_END, asks for. `name` is for messages.
bool prefersSharing(const std::string& name, BackEnd backEnd);
/// Whether MPI-IO can take the path, and other machines will see what is written there.
bool canBeShared(const std::string& path);

struct Write
{
  Index address;
  const void* bytes;
  Index size;
};

class Transport
{
public:
  Transport(std::string name, std::map<std::string, std::string> hints);
  ~Transport();
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;

  /// Comes before the writes of a call. Only rank 0 has `ownFile`. Collective.
  void start(const Ranks& ranks, const FileLocation& location, const h5::LockedFile* ownFile);
  /// Whether `write` is each rank's own affair, and not collective.
  bool isShared() const { return isShared_; }
  void write(const Ranks& ranks, const std::vector<Write>& writes);

  /// Closes the file, and first waits for the disk if the orders say so.
  void finish(const Orders& orders);
  void abandon() noexcept;

private:
  class SharedFile;

  void writeThroughRoot(const Ranks& ranks, const std::vector<Write>& writes) const;
  SharedFile& sharedFile();

  std::string name_;
  std::map<std::string, std::string> hints_;
  FileLocation location_;
  const h5::LockedFile* ownFile_ = nullptr;
  std::optional<bool> allSeeFile_;
  bool isShared_ = false;
  bool hasUnsyncedWrites_ = false;
  std::unique_ptr<SharedFile> sharedFile_;
};

} // namespace simhdf::writing
