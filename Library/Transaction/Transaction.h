/**
 * Changes to an HDF5 file that a kill, a full disk or an exception cannot leave half made.
 *
 *   h5::Transaction change(file);             // an empty file becomes a new HDF5 file
 *   ... extend datasets, add objects under change.root() ...
 *   change.commit();                          // on disk, but nothing refers to it yet
 *   ... raise a count, or swap a link in the root group ...
 *   change.finish();
 *
 * A transaction that ends without `finish` restores the file byte for byte. A kill leaves some
 * commit partly made. That does no harm as long as `commit` only adds (chunks, rows, objects that
 * hang from the root group), and `finish` makes its difference through the object headers of one
 * page. See Journal.h.
 */
#pragma once

#include "Library/Hdf5/Objects.h"
#include "Library/Transaction/Journal.h"

namespace simhdf::h5
{

class Transaction
{
public:
  explicit Transaction(std::shared_ptr<LockedFile> file);
  ~Transaction();
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  const Group& root() const { return root_; }
  const LockedFile& file() const { return journal_->file(); }

  /// Gives the chunk at `chunk`'s corner `size` bytes, and returns their address for the caller to
  /// fill.
  Index allocateChunk(const Dataset& dataset, const Slab& chunk, Index size) const;

  /// Takes the disk space for everything allocated so far.
  void reserveSpace() const;

  /// The next few objects to be created then have their headers in one page.
  void startPage() const;

  void commit() const;
  void finish();

private:
  Group openRoot();
  void flush() const;

  std::shared_ptr<Journal> journal_;
  Group root_;
  bool finished_ = false;
};

} // namespace simhdf::h5
