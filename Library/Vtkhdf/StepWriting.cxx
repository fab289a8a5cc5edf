#include "Library/Vtkhdf/StepWriting.h"

#include "Library/Hdf5/Writing.h"
#include "Library/Vtkhdf/Schema.h"

namespace simhdf::vtkhdf
{
namespace
{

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

void addTablesOf(const Array& array, const Schema& schema, Range steps, std::vector<Table>& tables)
{
  const Location location = array.location();
  Table sizes{fieldSizesPath(array.storedName), 2};
  Table digests{digestsPath(location, array.storedName), 2};
  for (Index step = steps.begin; step < steps.end; ++step)
  {
    const Entry& entry = array.entries[step];
    // For (0, 0), VTK's reader would keep the values of the step that it read before.
    sizes.values.insert(sizes.values.end(), {std::max<Index>(entry.components, 1), entry.tuples});
    digests.values.insert(digests.values.end(), entry.digest.begin(), entry.digest.end());
  }
  if (location != Location::Mesh)
  {
    tables.push_back(offsetsOf(offsetsPath(location, array.storedName), array, steps));
  }
  if (location == Location::Field)
  {
    tables.push_back(std::move(sizes));
  }
  if (schema.keepsDigest(array))
  {
    tables.push_back(std::move(digests));
  }
}

} // namespace

void writeTimes(const h5::Group& steps, const std::vector<double>& times, std::size_t firstStep)
{
  const auto count = static_cast<std::int32_t>(times.size());
  h5::setAttribute(steps, attribute::stepCount, ValueType::Int32, {}, &count);
  writeRows(steps, timesTable, {static_cast<Index>(firstStep), count}, 1, ValueType::Float64,
    times.data() + firstStep);
}

void writeTables(const h5::Group& steps, const Block& block, std::size_t firstStep)
{
  const Range rows{static_cast<Index>(firstStep), static_cast<Index>(block.presence.size())};
  const Schema& schema = schemaOf(block.type);
  std::vector<Table> tables = schema.meshTables(block, rows);
  if (!block.path.empty())
  {
    tables.push_back(
      {presenceTable, 1, {block.presence.begin() + rows.begin, block.presence.end()}});
  }
  for (const Array& array : block.arrays)
  {
    addTablesOf(array, schema, rows, tables);
  }
  for (const Table& table : tables)
  {
    writeRows(steps, table.path, rows, table.columns, ValueType::Int64, table.values.data());
  }
}

} // namespace simhdf::vtkhdf
