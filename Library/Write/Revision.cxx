#include "Library/Write/Revision.h"

#include "Library/Hdf5/Writing.h"

namespace simhdf::region
{
namespace attribute = vtkhdf::attribute;
using vtkhdf::Array;
using vtkhdf::Contents;
using vtkhdf::Location;

namespace
{

constexpr const char* successorGroup = "SimHDFNext";
/// The tables that the last replacement retired. The next one writes over them, so a file does not
/// grow by all its tables with each step that goes in before the end.
constexpr const char* spareStepsGroup = "SimHDFSpareSteps";

void writeRows(const h5::Group& steps, const std::string& path, Range rows, Index columns,
  ValueType type, const void* values)
{
  constexpr Index rowsInChunk = 128;
  const Slab slab = columns == 1 ? Slab{rows} : Slab{rows, {0, columns}};
  Shape chunk = shapeOf(slab);
  chunk.front() = rowsInChunk;
  const auto existing = steps.findDataset(path);
  h5::write(existing ? *existing : h5::createDataset(steps, path, type, shapeOf(slab), {chunk, 1}),
    slab, type, values);
}

/// Writes the rows from `firstRow` on of every table but the times.
void writeTables(const h5::Group& steps, const Contents& contents, Index firstRow)
{
  const Range rows{firstRow, static_cast<Index>(contents.times.size())};
  for (const Array& array : contents.arrays)
  {
    std::vector<Index> offsets;
    std::vector<std::array<Index, 2>> sizes;
    std::vector<vtkhdf::Digest> digests;
    for (Index row = rows.begin; row < rows.end; ++row)
    {
      const vtkhdf::Entry& entry = array.entries[row];
      offsets.push_back(entry.offset);
      // For (0, 0), VTK's reader would keep the values of the step that it read before.
      sizes.push_back({std::max<Index>(entry.components, 1), entry.tuples});
      digests.push_back(entry.digest);
    }
    const Location location = array.form.location;
    const auto writeIntegers = [&](const std::string& path, Index columns, const void* values)
    { writeRows(steps, path, rows, columns, ValueType::Int64, values); };
    if (array.form.hasSnapshotAxis || location == Location::Field)
    {
      writeIntegers(vtkhdf::offsetsPath(location, array.storedName), 1, offsets.data());
    }
    if (location == Location::Field)
    {
      writeIntegers(vtkhdf::fieldSizesPath(array.storedName), 2, sizes.data());
    }
    writeIntegers(vtkhdf::digestsPath(location, array.storedName), 2, digests.data());
  }
}

/// VTK 9.7 overruns a buffer if there are more times than NSteps, so the two change together.
void writeTimes(const h5::Group& steps, const Contents& contents, Index firstRow)
{
  const auto count = static_cast<std::int32_t>(contents.times.size());
  h5::setAttribute(steps, attribute::stepCount, ValueType::Int32, {}, &count);
  writeRows(
    steps, vtkhdf::timesTable, {firstRow, count}, 1, ValueType::Float64, &contents.times[firstRow]);
}

void describeGrid(const h5::Group& root, const vtkhdf::Grid& grid)
{
  const auto setIntegers = [&](const char* name, const std::vector<std::int32_t>& values)
  {
    const Shape shape = values.size() == 1 ? Shape() : Shape{static_cast<Index>(values.size())};
    h5::setAttribute(root, name, ValueType::Int32, shape, values.data());
  };
  const std::array<int, 6> extent = grid.extent.extent();
  h5::setAttribute(root, attribute::type, std::string(vtkhdf::gridType));
  setIntegers(attribute::version, {2, 7});
  setIntegers(attribute::dimensions, {grid.dimensions.begin(), grid.dimensions.end()});
  setIntegers(attribute::extent, {extent.begin(), extent.end()});
  setIntegers(attribute::format, {vtkhdf::formatVersion});
}

} // namespace

Revision::Revision(std::shared_ptr<h5::LockedFile> file)
  : change_(std::move(file))
  , current_(change_.root().findGroup(vtkhdf::rootGroup))
{
  if (change_.root().has(successorGroup))
  {
    h5::unlink(change_.root(), successorGroup); // A killed writer's.
  }
}

const h5::Group& Revision::successor()
{
  if (!successor_)
  {
    successor_ = h5::createGroup(change_.root(), successorGroup);
  }
  return *successor_;
}

std::optional<h5::Dataset> Revision::find(const Array& array) const
{
  if (successor_ && successor_->has(array.path()))
  {
    return successor_->dataset(array.path());
  }
  return current_ ? current_->findDataset(array.path()) : std::nullopt;
}

const h5::Dataset& Revision::dataset(const std::string& path)
{
  const auto found = open_.find(path);
  return found != open_.end() ? found->second
                              : open_.emplace(path, change_.root().dataset(path)).first->second;
}

void Revision::finishByAppending(const Contents& contents)
{
  const h5::Group steps = current_.value().group(vtkhdf::stepsGroup);
  const Index row = static_cast<Index>(contents.times.size()) - 1;
  if (steps.attribute(attribute::stepCount).integer() != row)
  {
    steps.fail("was changed by another writer");
  }
  writeTables(steps, contents, row);
  change_.commit();
  writeTimes(steps, contents, row);
  change_.finish();
}

h5::Group Revision::takeStepsGroup()
{
  const auto spare = change_.root().findGroup(spareStepsGroup);
  if (!spare)
  {
    // One write can then raise NSteps and lengthen the table of times.
    change_.startPage();
    return h5::createGroup(successor(), vtkhdf::stepsGroup);
  }
  // A kill must not leave a half-rewritten group for the next writer to find.
  h5::unlink(change_.root(), spareStepsGroup);
  change_.commit();
  h5::link(*spare, successor(), vtkhdf::stepsGroup);
  return successor().group(vtkhdf::stepsGroup);
}

void Revision::finishByReplacing(const Contents& contents, bool recordsTime)
{
  const h5::Group& next = successor();
  describeGrid(next, contents.grid);
  for (const Array& array : contents.arrays)
  {
    if (!next.has(array.path()))
    {
      h5::link(current_.value().dataset(array.path()), next, array.path());
    }
    if (!contents.isTemporal)
    {
      h5::setAttribute(next.dataset(array.path()), attribute::digest, ValueType::Int64, {2},
        array.entries.front().digest.data());
    }
  }
  if (contents.isTemporal)
  {
    const h5::Group steps = takeStepsGroup();
    writeTimes(steps, contents, 0);
    writeTables(steps, contents, 0);
  }
  else if (recordsTime)
  {
    h5::setAttribute(next, attribute::time, ValueType::Float64, {}, contents.times.data());
  }
  change_.commit();

  const h5::Group& file = change_.root();
  if (current_)
  {
    if (contents.isTemporal && current_->has(vtkhdf::stepsGroup))
    {
      h5::link(current_->group(vtkhdf::stepsGroup), file, spareStepsGroup);
    }
    h5::unlink(file, vtkhdf::rootGroup);
  }
  h5::link(next, file, vtkhdf::rootGroup);
  h5::unlink(file, successorGroup);
  change_.finish();
}

} // namespace simhdf::region
