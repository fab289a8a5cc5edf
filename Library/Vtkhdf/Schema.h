/**
 * All that is particular to one type of dataset in a VTKHDF file, for reading and for writing.
 *
 *   const vtkhdf::Schema& schema = vtkhdf::schemaOf(block.type);
 *   schema.describe(group, block);                          // the type's attributes
 *   for (const vtkhdf::Table& table : schema.meshTables(block, steps)) { ... }
 *
 * The code that orders calls, reuses arrays and commits steps sees a type only through this class.
 */
#pragma once

#include "Library/Vtkhdf/StepTables.h"

#include <map>

namespace simhdf::vtkhdf
{

/// Rows of a table in the group Steps.
struct Table
{
  std::string path;
  Index columns = 1;
  std::vector<Index> values = {};
};

/// One column with each of those steps' offset.
Table offsetsOf(std::string path, const Array& array, Range steps);

class Schema
{
public:
  virtual ~Schema() = default;

  /// The attribute Type.
  virtual const char* name() const = 0;
  /// The oldest version of VTKHDF that has all that the block uses.
  virtual std::array<int, 2> version(const Block& block, bool isTemporal) const = 0;
  /// The layout of point and cell arrays.
  virtual Layout layout() const = 0;
  /// The mesh arrays that no step can be without.
  virtual std::vector<std::string> meshNames() const = 0;

  /// Reads the type's attributes, and adds the mesh arrays with their entries.
  virtual void readMesh(Block& block, const StepTables& steps) const = 0;
  /// Gives a point or cell array its form, its type and its entries' places.
  virtual void readEntries(Array& array, const h5::Dataset& dataset, const Block& block,
    const StepTables& steps) const = 0;

  /// Writes the type's attributes.
  virtual void describe(const h5::Group& group, const Block& block) const = 0;
  virtual std::vector<Table> meshTables(const Block& block, Range steps) const = 0;
  /// Arrays that are only ever stored together have one digest, which one of them keeps.
  virtual bool keepsDigest(const Array&) const { return true; }

  // The rest is for types whose meshes have parts.

  /// Rows by the name of a mesh array.
  using RowsByName = std::map<std::string, Index>;

  /// For an array with a row for each point or cell: how many each part of a step has, leaving out
  /// the parts that have none.
  virtual std::vector<Index> partSizes(const Block&, std::size_t /*step*/, const Array&) const
  {
    return {};
  }
  /// Takes note of a new step. True if that changes the tables of the other steps too.
  virtual bool noteStep(Block&, std::size_t /*step*/) const { return false; }
  /// Moves the first free rows of the mesh arrays up to where the format lets new cells begin.
  virtual void alignRows(const Block&, RowsByName& /*firstFree*/) const {}
  /// How many unwritten rows a mesh array must offer to a step that lacks the block.
  virtual Index blankRows(const Array&) const { return 0; }
  /// The rows that VTK's reader looks at for a step, beyond those that were written.
  virtual RowsByName leastRows(const Block&, std::size_t /*step*/) const { return {}; }
};

const Schema& schemaOf(DataType type);

/// Nothing for a type that has no schema.
std::optional<DataType> dataTypeNamed(const std::string& name);

const Schema& structuredGridSchema();
const Schema& imageSchema();
const Schema& rectilinearGridSchema();
const Schema& unstructuredGridSchema();

} // namespace simhdf::vtkhdf
