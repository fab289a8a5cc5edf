#include "Readers/H5cPartition/StoredRows.h"

#include "Library/Base/RowSet.h"

#include <cmath>

namespace simhdf::h5c
{
namespace
{

bool isTrimmed(const StoredArray& array)
{
  return array.isPartitioned && !array.hasOneRowPerRank;
}

/// Visits the stored rows behind every `stride`th of `rows`, which count through the `runs`.
void forEachPartOf(const std::vector<Range>& runs, Range rows, Index stride,
  const std::function<void(Index run, Range stored)>& visit)
{
  Index first = 0;
  for (Index run = 0; run < static_cast<Index>(runs.size()); first += runs[run++].size())
  {
    Range part = intersection({first, first + runs[run].size()}, rows);
    part.begin = rows.begin + divideRoundingUp(part.begin - rows.begin, stride) * stride;
    if (!part.empty())
    {
      visit(run, part.shifted(runs[run].begin - first));
    }
  }
}

/// The first, the middle and the last point of a plane. One alone might lie on a polar axis.
std::vector<double> samplesOf(const h5::SlabReader& reader, Index row, bool hasComponents)
{
  const Shape& shape = reader.dataset().shape();
  std::vector<double> samples;
  for (const Index halves : {0, 1, 2})
  {
    Slab point = rowsOf(shape, {row, row + 1});
    for (std::size_t axis = 1; axis + (hasComponents ? 1 : 0) < shape.size(); ++axis)
    {
      point[axis] = Range{0, 1}.shifted((shape[axis] - 1) * halves / 2);
    }
    samples.resize(samples.size() + volume(point));
    reader.readAs(ValueType::Float64, point, &*(samples.end() - volume(point)), point);
  }
  return samples;
}

} // namespace

Shape Trimming::shapeOf(const StoredArray& array) const
{
  Shape shape = array.shape;
  if (isTrimmed(array) && array.filledRanks > 0)
  {
    const Index dropped =
      2 * haloLayers * array.filledRanks + (sharedPlanes ? array.filledRanks - 1 : 0);
    shape.front() = std::max<Index>(0, shape.front() - dropped);
  }
  return shape;
}

StoredRows::StoredRows(const h5::Group& root, const StoredArray& array, Trimming trimming)
  : data_(root.dataset(array.isPartitioned ? array.path + "/data" : array.path))
{
  if (data_.shape() != array.shape)
  {
    data_.fail("has changed its shape since it was first looked at; reload the files");
  }
  if (!array.isPartitioned)
  {
    kept_ = {{0, array.shape.front()}};
    return;
  }
  const Partition partition = openPartition(root.group(array.path));
  trimming = isTrimmed(array) ? trimming : Trimming();
  Index filledRanksLeft = array.filledRanks;
  for (Index rank = 0; rank < partition.writerCount(); ++rank)
  {
    const Range rows = partition.rowsOf(rank);
    filledRanksLeft -= rows.empty() ? 0 : 1;
    const Index shared = trimming.sharedPlanes && filledRanksLeft > 0 ? 1 : 0;
    kept_.push_back({rows.begin + trimming.haloLayers, rows.end - trimming.haloLayers - shared});
  }
}

h5::RowReader StoredRows::within(const StridedBox& box, std::size_t axes) const
{
  RowSet kept;
  for (const Range rows : kept_)
  {
    kept.append(rows);
  }
  std::vector<Range> runs;
  forEachPartOf(kept.runs(), box.bounds.empty() ? Range() : box.bounds[axes - 1],
    box.stride[axes - 1], [&](Index, Range stored) { runs.push_back(stored); });
  Slab section;
  Shape stride{box.stride[axes - 1]};
  for (std::size_t axis = axes - 1; axis-- > 0;)
  {
    section.push_back(box.bounds[axis]);
    stride.push_back(box.stride[axis]);
  }
  return {data_, runs, section, stride};
}

std::vector<h5::RowReader> StoredRows::componentsWithin(
  const StridedBox& box, std::size_t axes) const
{
  Slab section;
  Shape stride{1};
  for (std::size_t axis = axes; axis-- > 0;)
  {
    section.push_back(box.bounds.empty() ? Range() : box.bounds[axis]);
    stride.push_back(box.stride[axis]);
  }
  std::vector<h5::RowReader> components;
  for (Index component = 0; component < data_.shape().front(); ++component)
  {
    components.emplace_back(data_, std::vector{Range{component, component + 1}}, section, stride);
  }
  return components;
}

std::vector<std::int32_t> StoredRows::writersOf(Range rows, Index stride) const
{
  std::vector<std::int32_t> writers;
  forEachPartOf(kept_, rows, stride,
    [&](Index rank, Range stored)
    {
      writers.insert(
        writers.end(), divideRoundingUp(stored.size(), stride), static_cast<std::int32_t>(rank));
    });
  return writers;
}

void StoredRows::measureSeams(StoredArray& array, bool hasComponents) const
{
  std::vector<Range> filled;
  std::copy_if(kept_.begin(), kept_.end(), std::back_inserter(filled),
    [](Range rows) { return !rows.empty(); });
  const h5::SlabReader reader(data_);
  constexpr std::size_t mostSeams = 8;
  for (std::size_t i = 1; i < filled.size(); i += 1 + filled.size() / mostSeams)
  {
    const Index last = filled[i - 1].end - 1;
    const std::vector<double> atEnd = samplesOf(reader, last, hasComponents);
    const std::vector<double> above = samplesOf(reader, filled[i].begin, hasComponents);
    const std::vector<double> below =
      samplesOf(reader, std::max(last - 1, filled[i - 1].begin), hasComponents);
    for (std::size_t n = 0; n < atEnd.size(); ++n)
    {
      array.gapBetweenRanks += std::abs(above[n] - atEnd[n]);
      array.stepWithinRanks += std::abs(atEnd[n] - below[n]);
    }
    if (array.gapBetweenRanks > array.stepWithinRanks / 2)
    {
      return;
    }
  }
}

} // namespace simhdf::h5c
