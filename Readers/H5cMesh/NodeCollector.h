/**
 * Finds the set of nodes that blocks of connectivity use. Several threads may add at once.
 *
 * Nodes that lie close together are marked in a table, of which only the touched pages take memory.
 * Those of a block that is spread thinly over a much larger mesh are sorted instead.
 */
#pragma once

#include "Library/Base/RowSet.h"

#include <atomic>
#include <cstdlib>
#include <memory>
#include <mutex>

namespace simhdf::h5c
{

class NodeCollector
{
public:
  /// `idCount` is how many ids all the blocks will have.
  NodeCollector(Index nodeCount, Index idCount);

  /// All `ids` lie in `bounds`.
  template <class Id>
  void add(const Id* ids, Index count, Range bounds)
  {
    if (!claimTable(count, bounds))
    {
      const std::lock_guard lock(mutex_);
      scattered_.insert(scattered_.end(), ids, ids + count);
      return;
    }
    Mark* marks = marks_.get();
#pragma GCC unroll 8
    for (Index i = 0; i < count; ++i)
    {
      marks[ids[i]].store(1, std::memory_order_relaxed);
    }
  }

  RowSet finish();

private:
  using Mark = std::atomic<char>;

  bool claimTable(Index count, Range bounds);

  Index nodeCount_;
  Index idCount_;
  std::mutex mutex_;
  std::unique_ptr<Mark, decltype(&std::free)> marks_{nullptr, &std::free};
  std::vector<Range> marked_;
  std::vector<Index> scattered_;
};

} // namespace simhdf::h5c
