#include "Library/Vtkhdf/StepTables.h"

#include "Library/Base/Limits.h"

#include <algorithm>

namespace simhdf::vtkhdf
{
namespace
{

/// Rows past the count of steps belong to a step that was never finished.
template <class T>
std::vector<T> firstRows(
  const h5::Dataset& table, std::vector<T> values, std::size_t rows, std::size_t columns)
{
  if (values.size() < rows * columns ||
    table.size() != table.shape().front() * static_cast<Index>(columns))
  {
    table.fail(text("has the shape ", toString(table.shape()), ", but needs ", columns,
      columns == 1 ? " value" : " values", " for each of ", rows, " steps"));
  }
  values.resize(rows * columns);
  return values;
}

h5::Dataset tableOf(const h5::Group& steps, const std::string& path)
{
  h5::Dataset table = steps.dataset(path);
  if (table.shape().empty())
  {
    table.fail("is a scalar, not a table");
  }
  return table;
}

bool hasTableOfRows(const h5::Group& group, Index rows, int depth)
{
  const auto qualifies = [&](const std::string& name)
  {
    const h5::Kind kind = group.kindOf(name);
    if (kind == h5::Kind::Dataset)
    {
      const Shape shape = group.dataset(name).shape();
      return !shape.empty() && shape.front() == rows;
    }
    return kind == h5::Kind::Group && depth > 0 &&
      hasTableOfRows(group.group(name), rows, depth - 1);
  };
  const std::vector<std::string> names = group.memberNames();
  return std::any_of(names.begin(), names.end(), qualifies);
}

void requireRowShape(const h5::Dataset& dataset)
{
  const Shape& shape = dataset.shape();
  if (shape.empty() || shape.size() > 2)
  {
    dataset.fail("has the shape " + toString(shape) + ", not (tuples) or (tuples, components)");
  }
}

} // namespace

std::vector<double> readStepTimes(const h5::Group& steps)
{
  const Index count = steps.attribute(attribute::stepCount).integer();
  if (count < 1)
  {
    steps.fail(text("has NSteps ", count, ", and so no finished step"));
  }
  const h5::Dataset table = tableOf(steps, timesTable);
  return firstRows(table, table.numbers(), count, 1);
}

std::size_t finishedSteps(const h5::Group& steps, std::size_t declared)
{
  const bool lacksLast = declared > 1 && hasTableOfRows(steps, static_cast<Index>(declared) - 1, 1);
  return lacksLast ? declared - 1 : declared;
}

StepTables::StepTables(h5::Group block, std::size_t count, bool isOurs)
  : block_(std::move(block))
  , steps_(block_.findGroup(stepsGroup))
  , count_(count)
  , isOurs_(isOurs)
{
  // A table that is left out has a meaning, so one that is out of reach must not pass for that.
  for (const Location location : dataLocations)
  {
    if (steps_)
    {
      steps_->findGroup(groupName(location) + "Offsets");
    }
  }
}

std::vector<Index> StepTables::column(const std::string& path, std::size_t columns) const
{
  if (!steps_)
  {
    return std::vector<Index>(count_ * columns);
  }
  const h5::Dataset table = tableOf(*steps_, path);
  return firstRows(table, table.integers(), count_, columns);
}

Array StepTables::newArray(Location location, const std::string& storedName) const
{
  Array array;
  array.name = array.storedName = storedName;
  array.form.location = location;
  array.entries.assign(count_, {0, 0, 0, unknownDigest});
  return array;
}

void StepTables::readDigests(Array& array, const h5::Dataset& dataset) const
{
  const std::string path = digestsPath(array.location(), array.storedName);
  // Only the digests tell which steps lack a point or cell array.
  const bool isNeeded = array.location() == Location::Point || array.location() == Location::Cell;
  std::vector<Index> words;
  if (isOurs_ && steps_ && (isNeeded || has(path)))
  {
    words = column(path, 2);
  }
  else if (isOurs_ && !steps_ && dataset.hasAttribute(attribute::digest))
  {
    words = dataset.attribute(attribute::digest).integers();
  }
  for (std::size_t step = 0; words.size() == 2 * count_ && step < count_; ++step)
  {
    std::copy_n(&words[2 * step], 2, array.entries[step].digest.begin());
  }
}

void StepTables::readOffsets(
  Array& array, const h5::Dataset& dataset, const std::string& table, bool isNeeded) const
{
  if (has(table))
  {
    const std::vector<Index> offsets = column(table);
    for (std::size_t step = 0; step < count_; ++step)
    {
      array.entries[step].offset = offsets[step];
    }
  }
  else if (isNeeded)
  {
    dataset.fail(text("has ", dataset.shape().front(), " entries, but ", stepsGroup, '/', table,
      ", which says where each step finds its own, is missing"));
  }
}

void StepTables::readBoxEntries(
  Array& array, const h5::Dataset& dataset, const Grid& grid, const std::string& table) const
{
  const Location location = array.location();
  const bool isMesh = location == Location::Mesh;
  const auto form = grid.formOf(location, dataset.shape(), exist());
  if (!form)
  {
    const Shape needed = grid.shapeOf(Form::standard(location, isMesh ? 3 : 1, false), 0);
    dataset.fail(text(dataset.size() == 0 ? "is empty: it " : "", "has the shape ",
      toString(dataset.shape()), ", but the grid needs ", toString(needed),
      exist() ? " for each snapshot" : "", isMesh ? "" : ", then any components"));
  }
  array.layout = Layout::Boxes;
  array.form = *form;
  array.type = dataset.type();
  const Index snapshots = form->hasSnapshotAxis ? dataset.shape().front() : 1;
  if (snapshots == 0)
  {
    dataset.fail("is empty: it has the shape " + toString(dataset.shape()));
  }
  // The format lets other writers leave the table out where step n has snapshot n.
  const bool isInTurn = !isOurs_ && exist() && !isMesh && snapshots == static_cast<Index>(count_);
  for (std::size_t step = 0; isInTurn && step < count_; ++step)
  {
    array.entries[step].offset = static_cast<Index>(step);
  }
  readOffsets(array, dataset, table, snapshots > 1 && !isInTurn);
  for (std::size_t step = 0; step < count_; ++step)
  {
    if (!Range{0, snapshots}.contains(array.entries[step].offset))
    {
      dataset.fail(text("has ", snapshots, " snapshots, but the offset of step ", step, " is ",
        array.entries[step].offset));
    }
  }
}

void StepTables::readFieldEntries(Array& array, const h5::Dataset& dataset) const
{
  requireRowShape(dataset);
  const Shape& shape = dataset.shape();
  array.layout = Layout::Whole;
  array.form.hasComponentAxis = shape.size() == 2;
  array.type = dataset.isText() ? std::nullopt : std::optional(dataset.type());
  const Index columns = shape.size() == 2 ? shape[1] : 1;
  const std::string offsets = offsetsPath(Location::Field, array.storedName);
  const bool hasSizes = has(fieldSizesPath(array.storedName));
  const bool isWhole = !hasSizes && !has(offsets);
  readOffsets(array, dataset, offsets, !isWhole && shape[0] > 1);
  const auto sizes = hasSizes ? column(fieldSizesPath(array.storedName), 2) : std::vector<Index>();
  for (std::size_t step = 0; step < count_; ++step)
  {
    Entry& entry = array.entries[step];
    entry.components = hasSizes && sizes[2 * step] > 0 ? sizes[2 * step] : columns;
    entry.tuples = hasSizes ? sizes[2 * step + 1] : isWhole ? shape[0] : 1;
    if (entry.tuples < 0 || entry.offset < 0 || entry.tuples > shape[0] - entry.offset ||
      entry.components > columns)
    {
      dataset.fail(text("has the shape ", toString(shape), ", but step ", step, " needs ",
        entry.tuples, " tuples of ", entry.components, " from offset ", entry.offset));
    }
    // The sizes, which every writer stores, decide whether a step has a field array.
    entry.digest = entry.tuples == 0 ? Digest{} : entry.isAbsent() ? unknownDigest : entry.digest;
  }
}

void StepTables::readRowEntries(
  Array& array, const h5::Dataset& dataset, const std::string& table) const
{
  requireRowShape(dataset);
  const bool isOneSnapshot = std::all_of(array.entries.begin(), array.entries.end(),
    [&](const Entry& entry) { return entry.tuples == dataset.shape().front(); });
  readOffsets(array, dataset, table, exist() && !isOneSnapshot);
  fitRows(array, dataset);
}

void fitRows(Array& array, const h5::Dataset& dataset)
{
  requireRowShape(dataset);
  const Shape& shape = dataset.shape();
  const Index components = shape.size() == 2 ? shape[1] : 1;
  if (components < 1 || components > limits::components)
  {
    dataset.fail(text("has ", components, " components, but can have 1 to ", limits::components));
  }
  array.form = {array.location(), false, false, shape.size() == 2, static_cast<int>(components)};
  array.type = dataset.type();
  for (std::size_t step = 0; step < array.entries.size(); ++step)
  {
    const Entry& entry = array.entries[step];
    if (entry.tuples > 0 && (entry.offset < 0 || entry.tuples > shape[0] - entry.offset))
    {
      dataset.fail(text(shape[0] == 0 ? "is empty: it " : "", "has ", shape[0], " rows, but step ",
        step, " needs ", entry.tuples, " from row ", entry.offset));
    }
  }
}

} // namespace simhdf::vtkhdf
