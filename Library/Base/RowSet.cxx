#include "Library/Base/RowSet.h"

#include <limits>

namespace simhdf
{
namespace
{

/// Walks the edges of a set's runs in rising order.
class Edges
{
public:
  static constexpr Index none = std::numeric_limits<Index>::max();

  explicit Edges(const RowSet& set)
    : run_(set.runs().begin())
    , end_(set.runs().end())
  {
  }

  bool inside() const { return inside_; }

  Index next() const
  {
    if (run_ == end_)
    {
      return none;
    }
    return inside_ ? run_->end : run_->begin;
  }

  void moveTo(Index row)
  {
    if (next() == row)
    {
      run_ += inside_ ? 1 : 0;
      inside_ = !inside_;
    }
  }

private:
  std::vector<Range>::const_iterator run_;
  std::vector<Range>::const_iterator end_;
  bool inside_ = false;
};

template <class Keep>
RowSet combine(const RowSet& a, const RowSet& b, const Keep& keep)
{
  RowSet result;
  Edges ofA(a);
  Edges ofB(b);
  for (Index row = std::min(ofA.next(), ofB.next()); row != Edges::none;)
  {
    ofA.moveTo(row);
    ofB.moveTo(row);
    const Index next = std::min(ofA.next(), ofB.next());
    if (keep(ofA.inside(), ofB.inside()))
    {
      result.append({row, next});
    }
    row = next;
  }
  return result;
}

} // namespace

RowSet RowSet::of(std::vector<Index> rows)
{
  std::sort(rows.begin(), rows.end());
  RowSet set;
  for (const Index row : rows)
  {
    set.append({row, row + 1});
  }
  return set;
}

void RowSet::append(Range rows)
{
  if (rows.empty())
  {
    return;
  }
  if (runs_.empty() || rows.begin > runs_.back().end)
  {
    runs_.push_back(rows);
    size_ += rows.size();
  }
  else if (rows.end > runs_.back().end)
  {
    size_ += rows.end - runs_.back().end;
    runs_.back().end = rows.end;
  }
}

std::vector<Range>::const_iterator RowSet::firstRunPast(Index row) const
{
  return std::partition_point(
    runs_.begin(), runs_.end(), [row](Range run) { return run.end <= row; });
}

bool RowSet::overlaps(Range rows) const
{
  const auto run = firstRunPast(rows.begin);
  return !rows.empty() && run != runs_.end() && run->begin < rows.end;
}

RowSet RowSet::within(Range rows) const
{
  RowSet part;
  for (auto run = firstRunPast(rows.begin); run != runs_.end() && run->begin < rows.end; ++run)
  {
    part.append(intersection(*run, rows));
  }
  return part;
}

RowSet unite(const RowSet& a, const RowSet& b)
{
  return combine(a, b, [](bool inA, bool inB) { return inA || inB; });
}

RowSet intersection(const RowSet& a, const RowSet& b)
{
  return combine(a, b, [](bool inA, bool inB) { return inA && inB; });
}

RowSet difference(const RowSet& a, const RowSet& b)
{
  return combine(a, b, [](bool inA, bool inB) { return inA && !inB; });
}

RowPositions::RowPositions(const RowSet& set)
  : runs_(set.runs().data())
  , bounds_(set.bounds())
{
  const auto runCount = static_cast<Index>(set.runs().size());
  while ((bounds_.size() >> bucketBits_) > runCount)
  {
    ++bucketBits_;
  }
  starts_.reserve(runCount);
  Index position = 0;
  for (Index run = 0; run < runCount; ++run)
  {
    const Index lastBucket = (runs_[run].end - 1 - bounds_.begin) >> bucketBits_;
    firstRuns_.resize(lastBucket + 1, run);
    starts_.push_back(position);
    position += runs_[run].size();
  }
  firstRuns_.push_back(runCount - 1);
}

} // namespace simhdf
