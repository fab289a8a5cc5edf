// The three types whose arrays have the shape of a grid. Each declares its one-point axes last and
// its extent from 0, the only form that VTK before 9.7.2 reads right, and keeps the true extent in
// an attribute of ours.

#include "Library/Hdf5/Writing.h"
#include "Library/Vtkhdf/Schema.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace simhdf::vtkhdf
{
namespace
{

template <class T, std::size_t Size>
void setNumbers(const h5::Group& group, const char* name, const std::array<T, Size>& values)
{
  h5::setAttribute(group, name, valueTypeOf<T>(), {Size}, values.data());
}

template <std::size_t Size>
std::array<double, Size> finiteNumbers(const h5::Group& group, const char* name)
{
  const std::vector<double> found = group.attribute(name).numbers();
  if (found.size() != Size ||
    !std::all_of(found.begin(), found.end(), [](double value) { return std::isfinite(value); }))
  {
    group.fail(text("needs ", Size, " finite numbers in its attribute ", name));
  }
  std::array<double, Size> values{};
  std::copy(found.begin(), found.end(), values.begin());
  return values;
}

Box readExtent(const h5::Group& group, const char* name)
{
  const std::vector<Index> bounds = group.attribute(name).integers();
  const std::vector<int> extent(bounds.begin(), bounds.end());
  if (bounds.size() != 6 || !std::equal(bounds.begin(), bounds.end(), extent.begin()) ||
    Box::fromExtent(extent.data()).empty() || !Box::fromExtent(extent.data()).fitsExtent())
  {
    group.fail(text("has the ", name, ' ', toString(bounds), ", not the bounds of a 32-bit grid"));
  }
  return Box::fromExtent(extent.data());
}

Box readDimensions(const h5::Group& group)
{
  const std::vector<Index> sizes = group.attribute(attribute::dimensions).integers();
  constexpr Range allowed{1, std::numeric_limits<int>::max()};
  if (sizes.size() != 3 ||
    !std::all_of(sizes.begin(), sizes.end(), [&](Index size) { return allowed.contains(size); }))
  {
    group.fail("has the Dimensions " + toString(sizes) + ", not three positive 32-bit numbers");
  }
  return Box::ofSize(sizes[0], sizes[1], sizes[2]);
}

class GridSchema : public Schema
{
public:
  std::array<int, 2> version(const Block&, bool) const override { return {2, 7}; }
  Layout layout() const override { return Layout::Boxes; }

  void readEntries(Array& array, const h5::Dataset& dataset, const Block& block,
    const StepTables& steps) const override
  {
    steps.readBoxEntries(
      array, dataset, block.grid, offsetsPath(array.location(), array.storedName));
  }

  void describe(const h5::Group& group, const Block& block) const override
  {
    const auto& [nx, ny, nz] = block.grid.dimensions;
    setNumbers(group, attribute::dimensions,
      std::array{static_cast<int>(nx), static_cast<int>(ny), static_cast<int>(nz)});
    setNumbers(group, attribute::extent, block.grid.extent.extent());
  }

protected:
  static Grid readGrid(const h5::Group& group, const Box& declared)
  {
    const Grid stock{declared, {declared[0].size(), declared[1].size(), declared[2].size()}};
    if (!group.hasAttribute(attribute::extent))
    {
      return stock;
    }
    const Grid ours = Grid::of(readExtent(group, attribute::extent));
    if (ours.dimensions != stock.dimensions)
    {
      group.fail(text("has the ", attribute::extent, ' ', toString(ours.extent),
        ", which does not fit the Dimensions ",
        toString(Shape(stock.dimensions.begin(), stock.dimensions.end()))));
    }
    return ours;
  }
};

class StructuredGridSchema : public GridSchema
{
public:
  const char* name() const override { return "StructuredGrid"; }
  std::vector<std::string> meshNames() const override { return {mesh::points}; }

  void readMesh(Block& block, const StepTables& steps) const override
  {
    block.grid = readGrid(steps.block(), readDimensions(steps.block()));
    Array& points = block.arrays.emplace_back(steps.newArray(Location::Mesh, mesh::points));
    const h5::Dataset dataset = steps.block().dataset(mesh::points);
    steps.readBoxEntries(points, dataset, block.grid, table);
    steps.readDigests(points, dataset);
  }

  std::vector<Table> meshTables(const Block& block, Range steps) const override
  {
    // VTK's reader takes the table as the sign that the points have a snapshot axis.
    const Array& points = *block.findMesh(mesh::points);
    return points.form.hasSnapshotAxis ? std::vector{offsetsOf(table, points, steps)}
                                       : std::vector<Table>();
  }

private:
  static constexpr const char* table = "PointOffsets";
};

class RectilinearGridSchema : public GridSchema
{
public:
  const char* name() const override { return "RectilinearGrid"; }
  std::vector<std::string> meshNames() const override
  {
    return {mesh::axes.begin(), mesh::axes.end()};
  }

  void readMesh(Block& block, const StepTables& steps) const override
  {
    block.grid = readGrid(steps.block(), readDimensions(steps.block()));
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      Array& array = block.arrays.emplace_back(steps.newArray(Location::Mesh, mesh::axes[axis]));
      array.layout = Layout::Whole;
      for (Entry& entry : array.entries)
      {
        entry.components = 1;
        entry.tuples = block.grid.extent[axis].size();
      }
      const h5::Dataset dataset = steps.block().dataset(array.name);
      steps.readRowEntries(array, dataset, array.name + "Offsets");
      steps.readDigests(array, dataset);
      if (array.form.components != 1)
      {
        dataset.fail(text("has ", array.form.components, " components, not one"));
      }
    }
  }

  std::vector<Table> meshTables(const Block& block, Range steps) const override
  {
    std::vector<Table> tables;
    for (const std::string& name : meshNames())
    {
      tables.push_back(offsetsOf(name + "Offsets", *block.findMesh(name), steps));
    }
    return tables;
  }
};

class ImageSchema : public GridSchema
{
public:
  const char* name() const override { return "ImageData"; }
  std::array<int, 2> version(const Block&, bool isTemporal) const override
  {
    return {isTemporal ? 2 : 1, 0};
  }
  std::vector<std::string> meshNames() const override { return {}; }
  std::vector<Table> meshTables(const Block&, Range) const override { return {}; }

  void readMesh(Block& block, const StepTables& steps) const override
  {
    const h5::Group& group = steps.block();
    block.grid = readGrid(group, readExtent(group, attribute::wholeExtent));
    auto& [origin, spacing, direction] = block.geometry;
    if (group.hasAttribute(attribute::extent))
    {
      const auto values = finiteNumbers<15>(group, attribute::geometry);
      std::copy_n(values.begin(), 3, origin.begin());
      std::copy_n(values.begin() + 3, 3, spacing.begin());
      std::copy_n(values.begin() + 6, 9, direction.begin());
      return;
    }
    origin = finiteNumbers<3>(group, attribute::origin);
    spacing = finiteNumbers<3>(group, attribute::spacing);
    direction = finiteNumbers<9>(group, attribute::direction);
  }

  void describe(const h5::Group& group, const Block& block) const override
  {
    const auto& [nx, ny, nz] = block.grid.dimensions;
    const Geometry declared = declaredGeometry(block);
    setNumbers(group, attribute::wholeExtent, Box::ofSize(nx, ny, nz).extent());
    setNumbers(group, attribute::origin, declared.origin);
    setNumbers(group, attribute::spacing, declared.spacing);
    setNumbers(group, attribute::direction, declared.direction);

    const auto& [origin, spacing, direction] = block.geometry;
    std::array<double, 15> values{};
    std::copy(origin.begin(), origin.end(), values.begin());
    std::copy(spacing.begin(), spacing.end(), values.begin() + 3);
    std::copy(direction.begin(), direction.end(), values.begin() + 6);
    setNumbers(group, attribute::geometry, values);
    setNumbers(group, attribute::extent, block.grid.extent.extent());
  }

private:
  /// Puts the same points in the same places, for an extent from 0 with the one-point axes last.
  static Geometry declaredGeometry(const Block& block)
  {
    const Box& extent = block.grid.extent;
    const Geometry& given = block.geometry;
    std::array<std::size_t, 3> axes{0, 1, 2};
    std::stable_partition(
      axes.begin(), axes.end(), [&](std::size_t axis) { return extent[axis].size() > 1; });
    // An odd permutation would mirror the image. Reversing a one-point axis undoes that.
    const bool isMirrored = (axes[0] + 1) % 3 != axes[1];
    Geometry declared{given.origin};
    for (std::size_t to = 0; to < 3; ++to)
    {
      const std::size_t from = axes[to];
      const double spacing = given.spacing[from];
      declared.spacing[to] = spacing == 0 && extent[from].size() == 1 ? 1 : spacing;
      for (std::size_t row = 0; row < 3; ++row)
      {
        const double along = given.direction[3 * row + from];
        declared.direction[3 * row + to] = isMirrored && to == 2 ? 0 - along : along;
        declared.origin[row] += along * (spacing * static_cast<double>(extent[from].begin));
      }
    }
    return declared;
  }
};

} // namespace

const Schema& structuredGridSchema()
{
  static const StructuredGridSchema schema;
  return schema;
}

const Schema& rectilinearGridSchema()
{
  static const RectilinearGridSchema schema;
  return schema;
}

const Schema& imageSchema()
{
  static const ImageSchema schema;
  return schema;
}

} // namespace simhdf::vtkhdf
