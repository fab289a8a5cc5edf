/**
 * Stands between HDF5 and a file, so that the file is sound at every moment.
 *
 * HDF5 writes its structures in any order, and does not survive a write that fails. So its writes
 * stay in memory until `commit`, which makes them in an order in which no prefix breaks what the
 * file held before:
 *
 *   1. blocks in new space, to which nothing points yet;
 *   2. the superblock, whose end-of-file address then covers them;
 *   3. object headers, so that a dataset's extent covers its chunks before they are listed;
 *   4. B-tree nodes, parents first, since a child that splits gives up entries to a new sibling;
 *   5. the rest.
 *
 * A kill can cut a write short only at a page boundary, so no block of metadata crosses one.
 * This holds for HDF5's earliest file format, which has no checksums, and as long as nothing that
 * the file held before is freed. Transaction is the class to use.
 */
#pragma once

#include "Library/Base/Packing.h"
#include "Library/Transaction/LockedFile.h"

#include <map>
#include <memory>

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

  /// The end of the space that HDF5 uses.
  Index end() const { return end_; }
  void setEnd(Index end) { end_ = end; }
  Index allocate(Block kind, Index size);
  void startPage();

  void read(Index address, void* bytes, Index size) const;
  void hold(Block kind, Index address, const void* bytes, Index size);

  /// Bulk data does not pass through HDF5. It is handed `placeholder()` to write instead, and
  /// `placedAt()` then tells where that would have gone.
  const void* placeholder() const { return this; }
  Index placedAt() const { return placedAt_; }

  /// Takes everything up to `end()` as what the file held before.
  void begin();
  void commit();
  /// For the commit that makes a change visible: object headers come last, and all those of a page
  /// in one write.
  void commitWithSwitch();

  /// Undoes all commits, last write first, which leaves the file as it was byte for byte.
  void rollBack();

private:
  struct Write
  {
    Index address;
    Block kind;
    Bytes bytes;
  };

  template <class Writes, class Visit>
  void forEachOverlap(Writes& writes, Range range, const Visit& visit) const;
  std::pair<int, int> turnOf(const Write& write) const;

  std::shared_ptr<LockedFile> file_;
  Index end_ = 0;
  Index originalEnd_ = 0;
  Index committedEnd_ = 0;
  Index placedAt_ = 0;
  /// By address. Where two overlap, they have the same bytes.
  std::map<Index, Write> held_;
  Index longestHeld_ = 0;
  std::vector<Write> overwritten_;
};

} // namespace simhdf::h5
