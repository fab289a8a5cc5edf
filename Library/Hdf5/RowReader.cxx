#include "Library/Hdf5/RowReader.h"

#include "Library/Base/Threads.h"

#include <atomic>
#include <cstring>

namespace simhdf::h5
{

struct RowReader::Tile
{
  /// The rows that are read, gaps included.
  Range span;
  /// The runs that reach into the span.
  Range runs;
  Range positions;
  bool hasGaps = false;
};

RowReader::RowReader(
  const Dataset& dataset, std::vector<Range> runs, const Slab& section, Shape stride)
  : reader_(dataset)
  , runs_(std::move(runs))
  , section_{rowsOf(dataset.shape(), {0, 1}), std::move(stride)}
{
  if (section.size() >= section_.bounds.size())
  {
    dataset.fail("has the shape " + toString(dataset.shape()) + ", with too few axes");
  }
  std::copy(section.begin(), section.end(), section_.bounds.begin() + 1);
  section_.stride.resize(section_.bounds.size(), 1);
  rowValues_ = volume(section_.shape()) * reader_.valuesPerElement();
  rowBytes_ = rowValues_ * sizeOf(type());
  for (const Range run : runs_)
  {
    rowCount_ += divideRoundingUp(run.size(), section_.stride.front());
  }
}

void RowReader::read(std::byte* values) const
{
  forEachTile(
    [&](const Tile& tile, Buffer& scratch)
    {
      std::byte* target = values + tile.positions.begin * rowBytes_;
      if (!tile.hasGaps)
      {
        reader_.readStrided(slabOf(tile.span), target);
      }
      else
      {
        std::memcpy(target, readPacked(tile, scratch), tile.positions.size() * rowBytes_);
      }
    });
}

void RowReader::scan(const Visit& visit) const
{
  forEachTile(
    [&](const Tile& tile, Buffer& scratch) { visit(tile.positions, readPacked(tile, scratch)); });
}

bool RowReader::matches(const std::byte* values) const
{
  std::atomic<bool> same = true;
  forEachTile(
    [&](const Tile& tile, Buffer& scratch)
    {
      if (same &&
        std::memcmp(readPacked(tile, scratch), values + tile.positions.begin * rowBytes_,
          tile.positions.size() * rowBytes_) != 0)
      {
        same = false;
      }
    });
  return same;
}

std::vector<RowReader::Tile> RowReader::tiles() const
{
  std::vector<Tile> result;
  if (rowBytes_ == 0)
  {
    return result;
  }
  if (section_.stride.front() > 1)
  {
    return stridedTiles();
  }
  // Less than a page is read from the disk anyway, and so is the rest of a chunk.
  constexpr Index pageBytes = 4096;
  const Index widestGap = std::max(pageBytes / rowBytes_, reader_.grain(0) - 1);
  const Index tileRows = reader_.slicesPerTile(0, rowBytes_);
  Index position = 0;
  Index latticeEnd = 0;
  for (Index run = 0; run < static_cast<Index>(runs_.size()); ++run)
  {
    for (Index row = runs_[run].begin; row < runs_[run].end;)
    {
      const bool joinsLast = !result.empty() && row < latticeEnd &&
        Range{0, widestGap + 1}.contains(row - result.back().span.end);
      if (!joinsLast)
      {
        result.push_back({{row, row}, {run, run}, {position, position}});
        latticeEnd = (row / tileRows + 1) * tileRows;
      }
      const Index end = std::min(runs_[run].end, latticeEnd);
      position += end - row;
      row = end;
      result.back().span.end = end;
      result.back().runs.end = run + 1;
      result.back().positions.end = position;
      result.back().hasGaps = result.back().span.size() != result.back().positions.size();
    }
  }
  return result;
}

std::vector<RowReader::Tile> RowReader::stridedTiles() const
{
  const Index stride = section_.stride.front();
  const Index tileSpan = reader_.slicesPerTile(0, rowBytes_) * stride;
  std::vector<Tile> result;
  Index position = 0;
  for (const Range run : runs_)
  {
    for (Index row = run.begin; row < run.end; row += tileSpan)
    {
      const Range span{row, std::min(row + tileSpan, run.end)};
      result.push_back({span, {}, {position, position + divideRoundingUp(span.size(), stride)}});
      position = result.back().positions.end;
    }
  }
  return result;
}

StridedSlab RowReader::slabOf(Range rows) const
{
  StridedSlab slab = section_;
  slab.bounds.front() = rows;
  return slab;
}

void RowReader::forEachTile(const std::function<void(const Tile&, Buffer&)>& visit) const
{
  const std::vector<Tile> all = tiles();
  const auto visitRun = [&](Range run)
  {
    Buffer scratch;
    for (Index i = run.begin; i < run.end; ++i)
    {
      visit(all[i], scratch);
    }
  };
  const auto count = static_cast<Index>(all.size());
  if (rowCount_ * rowBytes_ <= tileBytes)
  {
    visitRun({0, count});
  }
  else
  {
    parallelForRuns(count, visitRun);
  }
}

const std::byte* RowReader::readPacked(const Tile& tile, Buffer& scratch) const
{
  std::byte* values =
    scratch.reserve((tile.hasGaps ? tile.span : tile.positions).size() * rowBytes_);
  reader_.readStrided(slabOf(tile.span), values);
  if (tile.hasGaps)
  {
    std::byte* next = values;
    for (Index run = tile.runs.begin; run < tile.runs.end; ++run)
    {
      const Range rows = intersection(runs_[run], tile.span).shifted(-tile.span.begin);
      if (!rows.empty())
      {
        std::memmove(next, values + rows.begin * rowBytes_, rows.size() * rowBytes_);
        next += rows.size() * rowBytes_;
      }
    }
  }
  return values;
}

} // namespace simhdf::h5
