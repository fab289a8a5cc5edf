/**
 * A set of rows, kept as sorted runs, so that it is small when the rows lie together.
 *
 *   RowSet shared = intersection(myNodes, theirNodes);
 *   RowPositions positions(myNodes);
 *   Index local = positions.find(fileRow);
 */
#pragma once

#include "Library/Base/Range.h"

#include <tuple>
#include <vector>

namespace simhdf
{

class RowSet
{
public:
  RowSet() = default;
  explicit RowSet(Range rows) { append(rows); }

  /// From rows in any order, with repeats.
  static RowSet of(std::vector<Index> rows);

  /// `rows` may not begin before the last run does.
  void append(Range rows);

  const std::vector<Range>& runs() const { return runs_; }
  bool empty() const { return runs_.empty(); }
  Index size() const { return size_; }
  Range bounds() const { return empty() ? Range{} : Range{runs_.front().begin, runs_.back().end}; }

  bool overlaps(Range rows) const;
  RowSet within(Range rows) const;

  bool operator==(const RowSet& other) const { return runs_ == other.runs_; }
  auto members() { return std::tie(runs_, size_); }

private:
  std::vector<Range>::const_iterator firstRunPast(Index row) const;

  std::vector<Range> runs_;
  Index size_ = 0;
};

RowSet unite(const RowSet& a, const RowSet& b);
RowSet intersection(const RowSet& a, const RowSet& b);
RowSet difference(const RowSet& a, const RowSet& b);

/// Finds a row's position in a set in constant time, on average. The set must outlive it.
class RowPositions
{
public:
  explicit RowPositions(const RowSet& set);

  /// -1 for a row that is not in the set.
  Index find(Index row) const
  {
    if (!bounds_.contains(row))
    {
      return -1;
    }
    const Index bucket = (row - bounds_.begin) >> bucketBits_;
    const Range* run = std::partition_point(runs_ + firstRuns_[bucket],
      runs_ + firstRuns_[bucket + 1], [row](Range each) { return each.end <= row; });
    return row < run->begin ? -1 : starts_[run - runs_] + row - run->begin;
  }

private:
  const Range* runs_;
  Range bounds_;
  int bucketBits_ = 0;
  /// For each bucket of rows, the first run that ends in it or later.
  std::vector<Index> firstRuns_;
  /// The position of each run's first row.
  std::vector<Index> starts_;
};

} // namespace simhdf
