/**
 * What a VTKHDF file holds, without its bulk data: the times, the blocks, their arrays, and where
 * each step finds its values. The readers and the appending writer all start here.
 *
 *   vtkhdf::Contents contents = vtkhdf::readContents(h5::openFile(path));
 *   const vtkhdf::Block& block = contents.blocks.front();
 *   const vtkhdf::Array& points = *block.findMesh(vtkhdf::mesh::points);
 *   h5::Dataset dataset = file.group(vtkhdf::rootGroup).dataset(block.pathOf(points));
 *   Slab slab = block.grid.slabOf(points.form, box, points.entries[step].offset);
 */
#pragma once

#include "Library/Hdf5/Objects.h"
#include "Library/Vtkhdf/Grid.h"

#include <tuple>

namespace simhdf::vtkhdf
{

enum class DataType : std::uint8_t
{
  StructuredGrid,
  ImageData,
  RectilinearGrid,
  UnstructuredGrid
};

/// How the snapshots of an array lie in its dataset.
enum class Layout : std::uint8_t
{
  /// In the shape of a grid, along a leading axis. The ranks write boxes of it.
  Boxes,
  /// As runs of rows. The ranks write their parts of each.
  Rows,
  /// As runs of rows that are few, and that rank 0 writes.
  Whole
};

/// A fingerprint of a snapshot's values. Zeros mark an array that its step lacks.
using Digest = std::array<std::uint64_t, 2>;

/// For values that are there, but whose fingerprint is not.
inline constexpr Digest unknownDigest{0, 1};

/// Where one step finds one array.
struct Entry
{
  /// The snapshot, or the first row.
  Index offset = 0;
  /// For field arrays only.
  Index components = 0;
  /// The number of rows; not for Layout::Boxes.
  Index tuples = 0;
  Digest digest{};

  bool isAbsent() const { return digest == Digest{}; }
};

struct Array
{
  /// The name that the writer was given, and the dataset's.
  std::string name;
  std::string storedName;
  /// If not empty, the name for users to see. Unlike the other two, it need not be unique.
  std::string label;
  Layout layout = Layout::Boxes;
  /// Unless the layout is Boxes, it has neither a snapshot axis nor one-point axes.
  Form form;
  /// Nothing for text, which only a field array can hold.
  std::optional<ValueType> type;
  /// Empty, or one for each component.
  std::vector<std::string> componentNames;
  /// The active attributes that it is, under VTK's names in any letter case: Scalars, Vectors, ...
  std::vector<std::string> roles;
  /// One for each step.
  std::vector<Entry> entries;
  /// The whole dataset, if it is one of those that count what each part of a mesh has.
  std::vector<Index> counts;
  /// If not empty, the error to give when the array is asked for. Only the names are then valid.
  std::string damage;

  Location location() const { return form.location; }
  std::string path() const { return datasetPath(location(), storedName); }

  /// What must stay the same in one dataset: `3 x float32`, or for a field array just `float32`.
  std::string tupleType() const;

  auto members()
  {
    return std::tie(
      name, storedName, label, layout, form, type, componentNames, roles, entries, counts, damage);
  }
};

/// Where an image lies: index (i, j, k) is at origin + direction * (spacing * (i, j, k)).
struct Geometry
{
  std::array<double, 3> origin{};
  std::array<double, 3> spacing{1, 1, 1};
  /// By rows.
  std::array<double, 9> direction{1, 0, 0, 0, 1, 0, 0, 0, 1};

  bool operator==(const Geometry& other) const
  {
    return std::tie(origin, spacing, direction) ==
      std::tie(other.origin, other.spacing, other.direction);
  }
};

/// One dataset: the file's only one, or a leaf of its tree of blocks.
struct Block
{
  DataType type = DataType::StructuredGrid;
  /// The names from the top of the tree down. Empty unless the file is a composite.
  std::vector<std::string> path;
  /// Of its group, below /VTKHDF. Empty unless the file is a composite.
  std::string storedName;
  /// The tree lists the blocks in this order.
  Index order = 0;
  /// For the three types of grid.
  Grid grid;
  /// For an image.
  Geometry geometry;
  /// Whether any step of an unstructured grid has several parts.
  bool isPartitioned = false;
  std::vector<Array> arrays;
  /// Whether each step has the block.
  std::vector<std::uint8_t> presence;

  const Array* findMesh(const std::string& name) const;
  /// Below /VTKHDF.
  std::string pathOf(const Array& array) const;
  /// `a/b`.
  std::string fullName() const;
  /// `the block "a/b"` or `the dataset`, for messages.
  std::string describe() const;

  auto members()
  {
    return std::tie(type, path, storedName, order, grid, geometry, isPartitioned, arrays, presence);
  }
};

struct Contents
{
  /// Our format's version, or 0 for another writer's file.
  Index format = 0;
  bool isComposite = false;
  /// Whether the file has groups named Steps.
  bool isTemporal = false;
  /// Whether it counts one more step, whose writer has not finished it.
  bool hasUnfinishedStep = false;
  /// As stored, finite, and strictly increasing in our files. Empty for one step without a time.
  std::vector<double> times;
  /// Exactly one, unless the file is a composite.
  std::vector<Block> blocks;

  std::size_t stepCount() const { return std::max<std::size_t>(times.size(), 1); }

  auto members()
  {
    return std::tie(format, isComposite, isTemporal, hasUnfinishedStep, times, blocks);
  }
};

/// The file's VTKHDF type, such as `StructuredGrid`; empty if it declares none.
std::string typeOf(const h5::Group& file);

/// Throws unless the file has a type that SimHDF knows, and sound meshes and times.
Contents readContents(const h5::Group& file);

} // namespace simhdf::vtkhdf
