/**
 * Stands between HDF5 and a file, so that the file is sound at every moment.
 *
 * HDF5 writes its structures in any order, and does not survive a write that fails. So its writes
 * stay in memory until `commit`, which makes them in turns, such that stopping anywhere breaks
 * nothing that the file held before:
 *
 *   1. blocks in new space, to which nothing points yet;
 *   2. the superblock, whose end-of-file address then covers them;
 *   3. object headers, so that a dataset's extent covers its chunks before they are listed;
 *   4. B-tree nodes, parents first, since a child that splits gives up entries to a new sibling;
 *   5. the rest.
 *
 * That is enough for a killed process. When the machine crashes, the disk may have taken any of the
 * writes and not the others, so a durable journal also waits for the disk between turns.
 *
 * A write can be cut short only at a page boundary, so no block of metadata crosses one. All this
 * holds for HDF5's earliest file format, which has no checksums, and as long as nothing that the
 * file held before is freed. Transaction is the class to use.
 */
#pragma once

#include "Library/Base/Packing.h"
#include "Library/Transaction/LockedFile.h"

#include <functional>
#include <map>
#include <memory>
#include <optional>

namespace simhdf::h5
{

class Journal
{
public:
  enum class Block : std::uint8_t
  {
    Superblock,
    ObjectHeader,
    TreeNode,
    OtherMetadata,
    RawData,
    /// The object headers of one page, in the last commit.
    Switch
  };

  explicit Journal(std::shared_ptr<LockedFile> file);

  const LockedFile& file() const { return *file_; }
  void makeDurable() { isDurable_ = true; }

  /// The end of the space that HDF5 uses.
  Index end() const { return end_; }
  void setEnd(Index end) { end_ = end; }
  Index allocate(Block kind, Index size);
  void startPage();

  void read(Index address, void* bytes, Index size);
  void hold(Block kind, Index address, const void* bytes, Index size);

  /// Bulk data does not pass through HDF5. `transfer` has HDF5 read or write the buffer that it is
  /// given, which moves nothing, and this tells where in the file that would have been. If HDF5
  /// allocates the space, it gets `existing` where that is set.
  Index addressOf(
    const std::function<void(void* buffer)>& transfer, std::optional<Index> existing = {});

  /// Takes the disk space for everything allocated so far.
  void reserve();
  /// For unused bytes that are about to be written past the journal: `rollBack` restores them too.
  void preserve(Range bytes);
  /// Throws if another program has moved the file, or copied another over it.
  void requireUndisturbed() const;

  void commit();
  /// For the commit that makes a change visible: object headers come last, and all those of a page
  /// in one write.
  void commitWithSwitch();

  /// Undoes all commits, last write first, which leaves the file as it was byte for byte.
  void rollBack();

private:
  using Turn = std::pair<int, int>;

  struct Write
  {
    Index address;
    Block kind;
    Bytes bytes;
  };

  template <class Visit>
  void forEachOverlap(Range range, const Visit& visit);
  static Turn turnOf(const Write& write);
  void writeNewSpace();
  void writeHeld();
  void resize(Index size);
  void waitForDisk() const;

  std::shared_ptr<LockedFile> file_;
  bool isDurable_ = false;
  Index originalSize_;
  /// The size that this journal last gave the file.
  Index size_;
  Index end_ = 0;
  Index committedEnd_;
  std::optional<Index> transferAddress_;
  std::optional<Index> existingSpace_;
  /// By address. Where two overlap, they have the same bytes.
  std::map<Index, Write> held_;
  Index longestHeld_ = 0;
  /// The old bytes, for each turn that has overwritten any.
  std::vector<std::vector<Write>> overwritten_;
};

} // namespace simhdf::h5
