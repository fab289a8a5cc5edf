#include "Library/Vtkhdf/Contents.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace simhdf::vtkhdf
{
namespace
{

Grid readGrid(const h5::Group& root)
{
  const std::vector<Index> sizes = root.attribute(attribute::dimensions).integers();
  constexpr Range allowed{1, std::numeric_limits<int>::max()};
  if (sizes.size() != 3 ||
    !std::all_of(sizes.begin(), sizes.end(), [&](Index size) { return allowed.contains(size); }))
  {
    root.fail("has the Dimensions " + toString(sizes) + ", not three positive 32-bit numbers");
  }
  const Grid declared{Box::ofSize(sizes[0], sizes[1], sizes[2]), {sizes[0], sizes[1], sizes[2]}};
  const auto ours = root.findAttribute(attribute::extent);
  if (!ours)
  {
    return declared;
  }
  const std::vector<Index> bounds = ours->integers();
  const std::vector<int> extent(bounds.begin(), bounds.end());
  if (bounds.size() != 6 || !std::equal(bounds.begin(), bounds.end(), extent.begin()) ||
    Grid::of(Box::fromExtent(extent.data())).dimensions != declared.dimensions)
  {
    root.fail(text("has the ", attribute::extent, ' ', toString(bounds),
      ", which does not fit the Dimensions ", toString(sizes)));
  }
  return Grid::of(Box::fromExtent(extent.data()));
}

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

std::vector<Index> readTable(
  const h5::Group& steps, const std::string& path, std::size_t rows, std::size_t columns = 1)
{
  const h5::Dataset table = tableOf(steps, path);
  return firstRows(table, table.integers(), rows, columns);
}

std::vector<double> readTimes(const h5::Group& root, const std::optional<h5::Group>& steps)
{
  std::vector<double> times;
  if (steps)
  {
    const Index count = steps->attribute(attribute::stepCount).integer();
    if (count < 1)
    {
      steps->fail(text("has NSteps ", count, ", and so no finished step"));
    }
    const h5::Dataset table = tableOf(*steps, timesTable);
    times = firstRows(table, table.numbers(), count, 1);
  }
  else if (const auto time = root.findAttribute(attribute::time))
  {
    times = {time->number()};
  }
  for (const double time : times)
  {
    if (!std::isfinite(time))
    {
      steps.value_or(root).fail(text("has the time ", time, ", which is not finite"));
    }
  }
  return times;
}

/// A dataset with only one entry needs no table.
void readOffsets(
  Array& array, const h5::Dataset& dataset, const std::optional<h5::Group>& steps, Index stored)
{
  const std::string path = offsetsPath(array.form.location, array.storedName);
  if (steps && steps->has(path))
  {
    const std::vector<Index> offsets = readTable(*steps, path, array.entries.size());
    for (std::size_t step = 0; step < array.entries.size(); ++step)
    {
      array.entries[step].offset = offsets[step];
    }
  }
  else if (stored > 1)
  {
    dataset.fail(text("has ", stored, " entries, but ", stepsGroup, '/', path,
      ", which says where each step finds its own, is missing"));
  }
}

void readGridArray(
  Array& array, const h5::Dataset& dataset, const Grid& grid, const std::optional<h5::Group>& steps)
{
  const Location location = array.form.location;
  const bool isMesh = location == Location::Mesh;
  const auto form = grid.formOf(location, dataset.shape(), steps.has_value());
  if (!form)
  {
    const Shape needed = grid.shapeOf(Form::standard(location, isMesh ? 3 : 1, false), 0);
    dataset.fail(text("has the shape ", toString(dataset.shape()), ", but the grid needs ",
      toString(needed), steps ? " for each snapshot" : "", isMesh ? "" : ", then any components"));
  }
  array.form = *form;
  array.type = dataset.type();
  const Index snapshots = form->hasSnapshotAxis ? dataset.shape().front() : 1;
  readOffsets(array, dataset, steps, snapshots);
  for (std::size_t step = 0; step < array.entries.size(); ++step)
  {
    if (!Range{0, snapshots}.contains(array.entries[step].offset))
    {
      dataset.fail(text("has ", snapshots, " snapshots, but the offset of step ", step, " is ",
        array.entries[step].offset));
    }
  }
}

void readFieldArray(Array& array, const h5::Dataset& dataset, const std::optional<h5::Group>& steps)
{
  const Shape& shape = dataset.shape();
  if (shape.empty() || shape.size() > 2)
  {
    dataset.fail("has the shape " + toString(shape) + ", not (tuples) or (tuples, components)");
  }
  array.form.hasComponentAxis = shape.size() == 2;
  array.type = dataset.isText() ? std::nullopt : std::optional(dataset.type());
  const Index columns = shape.size() == 2 ? shape[1] : 1;
  const bool hasOffsets = steps && steps->has(offsetsPath(Location::Field, array.storedName));
  const bool hasSizes = steps && steps->has(fieldSizesPath(array.storedName));
  if (!hasOffsets && !hasSizes)
  {
    std::fill(array.entries.begin(), array.entries.end(), Entry{0, columns, shape[0]});
    return;
  }

  readOffsets(array, dataset, steps, shape[0]);
  const auto sizes = hasSizes
    ? readTable(*steps, fieldSizesPath(array.storedName), array.entries.size(), 2)
    : std::vector<Index>();
  for (std::size_t step = 0; step < array.entries.size(); ++step)
  {
    Entry& entry = array.entries[step];
    entry.components = hasSizes && sizes[2 * step] > 0 ? sizes[2 * step] : columns;
    entry.tuples = hasSizes ? sizes[2 * step + 1] : 1;
    if (entry.tuples < 0 || entry.offset < 0 || entry.tuples > shape[0] - entry.offset ||
      entry.components > columns)
    {
      dataset.fail(text("has the shape ", toString(shape), ", but step ", step, " needs ",
        entry.tuples, " tuples of ", entry.components, " from offset ", entry.offset));
    }
  }
}

std::vector<std::string> textsOf(const h5::Dataset& dataset, const char* name)
{
  const auto found = dataset.findAttribute(name);
  return found ? found->texts() : std::vector<std::string>();
}

void readArray(
  Array& array, const h5::Group& root, const Grid& grid, const std::optional<h5::Group>& steps)
{
  const h5::Dataset dataset = root.dataset(array.path());
  if (const auto name = dataset.findAttribute(attribute::name))
  {
    array.name = name->text();
  }
  array.roles =
    textsOf(dataset, dataset.hasAttribute(attribute::roles) ? attribute::roles : attribute::role);
  array.componentNames = textsOf(dataset, attribute::componentNames);
  if (array.form.location == Location::Field)
  {
    readFieldArray(array, dataset, steps);
    return;
  }
  readGridArray(array, dataset, grid, steps);
  if (static_cast<int>(array.componentNames.size()) != array.form.components)
  {
    array.componentNames.clear();
  }
}

} // namespace

std::string typeOf(const h5::Group& file)
{
  const auto root = file.groupIfAny(rootGroup);
  const auto type = root ? root->findAttribute(attribute::type) : std::nullopt;
  return type && type->isText() && type->size() == 1 ? type->text() : "";
}

Contents readContents(const h5::Group& file)
{
  const h5::Group root = file.group(rootGroup);
  if (const std::string type = root.attribute(attribute::type).text(); type != gridType)
  {
    root.fail(text("has the Type \"", type, "\", not \"", gridType, '"'));
  }
  const auto steps = root.findGroup(stepsGroup);
  const auto format = root.findAttribute(attribute::format);
  Contents contents{
    readGrid(root), format ? format->integer() : 0, steps.has_value(), readTimes(root, steps), {}};

  const auto add = [&](Location location, const std::string& name) -> Array&
  {
    Array& array = contents.arrays.emplace_back();
    array.name = array.storedName = name;
    array.form.location = location;
    array.entries.resize(contents.stepCount());
    return array;
  };
  readArray(add(Location::Mesh, meshName), root, contents.grid, steps);
  for (const Location location : dataLocations)
  {
    const auto group = root.findGroup(groupName(location));
    for (const std::string& name : group ? group->memberNames() : std::vector<std::string>())
    {
      Array& array = add(location, name);
      try
      {
        readArray(array, root, contents.grid, steps);
      }
      catch (const Error& error)
      {
        array.damage = error.what();
      }
    }
  }
  return contents;
}

bool isAbsent(const h5::Group& file, const Contents& contents, const Array& array, std::size_t step)
{
  const Location location = array.form.location;
  if (location == Location::Field)
  {
    return array.entries[step].tuples == 0;
  }
  if (contents.format == 0 || !contents.isTemporal || location == Location::Mesh)
  {
    return false;
  }
  const std::vector<Index> words = readTable(
    file.group(rootGroup).group(stepsGroup), digestsPath(location, array.storedName), step + 1, 2);
  return words[2 * step] == 0 && words[2 * step + 1] == 0;
}

void readDigests(const h5::Group& file, Contents& contents)
{
  const h5::Group root = file.group(rootGroup);
  for (Array& array : contents.arrays)
  {
    std::vector<Index> words = contents.isTemporal
      ? readTable(root.group(stepsGroup), digestsPath(array.form.location, array.storedName),
          array.entries.size(), 2)
      : root.dataset(array.path()).attribute(attribute::digest).integers();
    words.resize(2 * array.entries.size());
    for (std::size_t step = 0; step < array.entries.size(); ++step)
    {
      std::copy_n(&words[2 * step], 2, array.entries[step].digest.begin());
    }
  }
}

} // namespace simhdf::vtkhdf
