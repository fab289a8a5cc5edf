/**
 * What a VTKHDF StructuredGrid file holds, without its bulk data: the grid, the times, the arrays,
 * and where each step finds its values. The reader and the appending writer both start here.
 *
 *   vtkhdf::Contents contents = ranks.broadcast(vtkhdf::readContents(h5::openFile(path)));
 *   const vtkhdf::Array& mesh = contents.arrays.front();
 *   h5::Dataset points = file.group(vtkhdf::rootGroup).dataset(mesh.path());
 *   Slab slab = contents.grid.slabOf(mesh.form, box, mesh.entries[step].offset);
 */
#pragma once

#include "Library/Hdf5/Objects.h"
#include "Library/Vtkhdf/Grid.h"

#include <tuple>

namespace simhdf::vtkhdf
{

/// A fingerprint of a snapshot's values. Zeros mark an array that its step lacks.
using Digest = std::array<std::uint64_t, 2>;

/// Where one step finds one array.
struct Entry
{
  /// The snapshot, or a field array's first tuple.
  Index offset = 0;
  /// For field arrays only. A step without tuples lacks the array.
  Index components = 0;
  Index tuples = 0;
  /// Read only by readDigests.
  Digest digest{};

  bool operator==(const Entry& other) const
  {
    return std::tie(offset, components, tuples, digest) ==
      std::tie(other.offset, other.components, other.tuples, other.digest);
  }
};

struct Array
{
  /// The name that the writer was given, and the dataset's.
  std::string name;
  std::string storedName;
  /// Of a field array's form, only the location and hasComponentAxis count.
  Form form;
  /// Nothing for text, which only a field array can hold.
  std::optional<ValueType> type;
  /// Empty, or one for each component.
  std::vector<std::string> componentNames;
  /// The active attributes that it is, under VTK's names in any letter case: Scalars, Vectors, ...
  std::vector<std::string> roles;
  /// One for each step, all checked against the dataset's shape.
  std::vector<Entry> entries;
  /// If not empty, the error to give when the array is asked for. Only the names are then valid.
  std::string damage;

  std::string path() const { return datasetPath(form.location, storedName); }

  auto members()
  {
    return std::tie(name, storedName, form, type, componentNames, roles, entries, damage);
  }
};

struct Contents
{
  Grid grid;
  /// Our format's version, or 0 for another writer's file.
  Index format = 0;
  /// Whether the file has the group Steps.
  bool isTemporal = false;
  /// As stored, finite, and strictly increasing in our files. Empty for one step without a time.
  std::vector<double> times;
  /// The mesh comes first, and is never damaged.
  std::vector<Array> arrays;

  std::size_t stepCount() const { return std::max<std::size_t>(times.size(), 1); }

  auto members() { return std::tie(grid, format, isTemporal, times, arrays); }
};

/// The file's VTKHDF type, such as `StructuredGrid`; empty if it declares none.
std::string typeOf(const h5::Group& file);

/// Throws unless the file is a StructuredGrid with a sound grid, mesh and list of times.
Contents readContents(const h5::Group& file);

/// Whether the step lacked the array when it was written. The file then holds NaN or 0 for it.
bool isAbsent(
  const h5::Group& file, const Contents& contents, const Array& array, std::size_t step);

/// Adds the digests of one of our files to its entries.
void readDigests(const h5::Group& file, Contents& contents);

} // namespace simhdf::vtkhdf
