/**
 * Changes to an HDF5 file that a kill, a crash, a full disk or an exception cannot leave half made.
 *
 *   h5::Transaction change(file);             // an empty file becomes a new HDF5 file
 *   change.begin();
 *   ... extend datasets, create objects that no group links to yet ...
 *   change.commit();                          // in the file, but nothing refers to it yet
 *   ... raise a count, or swap a link in the root group ...
 *   change.finish();
 *
 * A transaction that ends without `finish` restores the file byte for byte, and one without `begin`
 * only reads. A kill leaves some commit partly made. That does no harm as long as `commit` only
 * adds, and `finish` makes its difference through the object headers of one page. See Journal.h.
 */
#pragma once

#include "Library/Hdf5/Objects.h"
#include "Library/Transaction/Journal.h"

namespace simhdf::h5
{

/// Whether the file is HDF5 in a later format than the earliest, which no Transaction can take.
bool hasNewerFormat(const LockedFile& file);

class Transaction
{
public:
  explicit Transaction(std::shared_ptr<LockedFile> file);
  ~Transaction();
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  const Group& root() const { return root_; }
  const LockedFile& file() const { return journal_->file(); }

  /// The end of the file by HDF5's account. The file is longer after a kill, and after a program
  /// that had it open to write has put back an older end.
  Index end() const { return journal_->end(); }

  void begin() const;
  /// From now on, commits survive a crash of the machine, at the price of waiting for the disk.
  void makeDurable() const { journal_->makeDurable(); }
  void requireUndisturbed() const { journal_->requireUndisturbed(); }

  /// Gives the chunk at `chunk`'s corner `size` bytes, and returns their address for the caller to
  /// fill. An uncompressed chunk that exists keeps its address.
  Index allocateChunk(const Dataset& dataset, const Slab& chunk, Index size) const;
  /// Where a chunk's bytes lie. Empty if it was never written.
  Range locateChunk(const Dataset& dataset, const Slab& chunk) const;
  /// Makes bytes that the file already has a chunk of this dataset too, without a copy.
  void shareChunk(const Dataset& dataset, const Slab& chunk, Range bytes) const;
  /// Call it before filling unused bytes of a chunk that the file had before.
  void preserve(Range bytes) const { journal_->preserve(bytes); }

  /// Takes the disk space for everything allocated so far.
  void reserveSpace() const { journal_->reserve(); }

  /// The next few objects to be created then have their headers in one page.
  void startPage() const { journal_->startPage(); }

  void commit() const;
  void finish();

private:
  Group openRoot();
  void flush() const;
  Index placeChunk(
    const Dataset& dataset, const Slab& chunk, Index size, std::optional<Index> existing) const;

  std::shared_ptr<Journal> journal_;
  Id driver_;
  Group root_;
  bool finished_ = false;
};

} // namespace simhdf::h5
