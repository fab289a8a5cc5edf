#include "Library/Vtkhdf/UnstructuredSchema.h"

#include "Library/Vtkhdf/Schema.h"

#include <algorithm>
#include <numeric>

namespace simhdf::vtkhdf
{
namespace
{

constexpr const char* firstPartTable = "PartOffsets";
constexpr const char* partCountTable = "NumberOfParts";

/// A dataset with the rows of all parts, one part after another.
struct RowDataset
{
  const char* name;
  /// The dataset that has each part's number of rows.
  const char* counts;
  /// The table with each step's first row.
  const char* table;
  /// A dataset of offsets has one more row for each part, which its table leaves out.
  bool holdsOffsets;
  bool isForPolyhedra;
};

constexpr std::array<RowDataset, 8> rowDatasets{{
  {mesh::points, mesh::pointCounts, "PointOffsets", false, false},
  {mesh::types, mesh::cellCounts, "CellOffsets", false, false},
  {mesh::offsets, mesh::cellCounts, "CellOffsets", true, false},
  {mesh::connectivity, mesh::idCounts, "ConnectivityIdOffsets", false, false},
  {mesh::cellFaceOffsets, mesh::cellCounts, "CellOffsets", true, true},
  {mesh::cellFaces, mesh::cellFaceCounts, "PolyhedronToFaceIdOffsets", false, true},
  {mesh::faceOffsets, mesh::faceCounts, "FaceOffsetsOffsets", true, true},
  {mesh::faceConnectivity, mesh::faceIdCounts, "FaceConnectivityOffsets", false, true},
}};

/// The last three are for polyhedra.
constexpr std::array<const char*, 6> countDatasets{mesh::pointCounts, mesh::cellCounts,
  mesh::idCounts, mesh::faceCounts, mesh::faceIdCounts, mesh::cellFaceCounts};

bool hasPolyhedra(const Block& block)
{
  return block.findMesh(mesh::faceCounts) != nullptr;
}

/// Its offset is the step's first part, and its tuples are the number of parts.
const Entry& partsOf(const Block& block, std::size_t step)
{
  return block.findMesh(mesh::pointCounts)->entries[step];
}

/// Reading a step of one part first, VTK's reader gives only the last part of steps that have
/// several. So where any step has several, the others declare an empty second one.
Index declaredParts(const Block& block, std::size_t step)
{
  const Index stored = block.presence[step] != 0 ? partsOf(block, step).tuples : 0;
  return std::max<Index>(stored, block.isPartitioned ? 2 : 1);
}

Array readCounts(const char* name, const StepTables& steps, const std::vector<Entry>& parts)
{
  Array array = steps.newArray(Location::Mesh, name);
  const h5::Dataset dataset = steps.block().dataset(name);
  array.layout = Layout::Whole;
  array.entries = parts;
  fitRows(array, dataset);
  array.counts = dataset.integers();
  // This also keeps every sum within 64 bits.
  constexpr Range allowed{0, Index{1} << 36};
  if (array.form.components != 1 ||
    !std::all_of(array.counts.begin(), array.counts.end(),
      [&](Index count) { return allowed.contains(count); }))
  {
    dataset.fail(text("needs one count of 0 to ", allowed.end - 1, " for each part"));
  }
  return array;
}

std::vector<Entry> readParts(const StepTables& steps)
{
  const Index stored = steps.block().dataset(mesh::pointCounts).size();
  const std::vector<Index> firsts = steps.column(firstPartTable);
  std::vector<Index> counts(steps.count(), stored);
  if (steps.has(partCountTable) || (steps.exist() && steps.isOurs()))
  {
    counts = steps.column(partCountTable);
  }
  else if (steps.exist())
  {
    // Then each stored mesh ends where the next begins.
    const std::set<Index> starts(firsts.begin(), firsts.end());
    for (std::size_t step = 0; step < counts.size(); ++step)
    {
      const auto next = starts.upper_bound(firsts[step]);
      counts[step] = std::clamp<Index>(next == starts.end() ? stored : *next, 0, stored) -
        std::clamp<Index>(firsts[step], 0, stored);
    }
  }
  std::vector<Entry> parts;
  for (std::size_t step = 0; step < counts.size(); ++step)
  {
    if (counts[step] < 0 || !Range{0, stored + 1}.contains(firsts[step]))
    {
      steps.block()
        .group(stepsGroup)
        .fail(text("gives step ", step, ' ', counts[step], " parts from part ", firsts[step],
          ", but the file has ", stored));
    }
    parts.push_back({firsts[step], 1, counts[step], unknownDigest});
  }
  return parts;
}

Array readRows(const RowDataset& rows, const Block& block, const StepTables& steps)
{
  const std::vector<Index>& counts = block.findMesh(rows.counts)->counts;
  std::vector<Index> before(counts.size() + 1);
  std::partial_sum(counts.begin(), counts.end(), before.begin() + 1);
  const h5::Dataset dataset = steps.block().dataset(rows.name);
  const std::vector<Index> firsts = steps.column(rows.table);
  Array array = steps.newArray(Location::Mesh, rows.name);
  array.layout = Layout::Rows;
  for (std::size_t step = 0; step < steps.count(); ++step)
  {
    const Entry& parts = partsOf(block, step);
    Entry& entry = array.entries[step];
    entry.tuples =
      parts.tuples == 0 ? 0 : before[parts.offset + parts.tuples] - before[parts.offset];
    entry.offset = std::clamp<Index>(firsts[step], -1, Index{1} << 60);
    if (rows.holdsOffsets && entry.offset >= 0)
    {
      // Not every writer stores the lone offset of the empty parts at the end.
      Index filled = parts.tuples;
      while (filled > 0 && counts[parts.offset + filled - 1] == 0)
      {
        --filled;
      }
      entry.offset += parts.offset;
      entry.tuples += filled;
    }
  }
  fitRows(array, dataset);
  const bool isPoints = array.name == mesh::points;
  if (array.form.components != (isPoints ? 3 : 1) || (!isPoints && isFloat(dataset.type())))
  {
    dataset.fail(text("holds ", array.tupleType(), ", not ",
      isPoints ? "three coordinates" : "one integer", " in each row"));
  }
  return array;
}

class UnstructuredGridSchema : public Schema
{
public:
  const char* name() const override { return "UnstructuredGrid"; }
  std::array<int, 2> version(const Block& block, bool isTemporal) const override
  {
    return hasPolyhedra(block) ? std::array{2, 5} : std::array{isTemporal ? 2 : 1, 0};
  }
  Layout layout() const override { return Layout::Rows; }
  std::vector<std::string> meshNames() const override { return {mesh::points, mesh::types}; }

  void readMesh(Block& block, const StepTables& steps) const override
  {
    const h5::Group& group = steps.block();
    const std::vector<Entry> parts = readParts(steps);
    const bool polyhedra = group.has(mesh::faceCounts) || group.has(mesh::faceOffsets);
    for (std::size_t i = 0; i < (polyhedra ? 6 : 3); ++i)
    {
      block.arrays.push_back(readCounts(countDatasets[i], steps, parts));
    }
    for (const RowDataset& rows : rowDatasets)
    {
      if (polyhedra || !rows.isForPolyhedra)
      {
        block.arrays.push_back(readRows(rows, block, steps));
      }
    }
    for (Array& array : block.arrays)
    {
      if (keepsDigest(array))
      {
        steps.readDigests(array, group.dataset(array.name));
      }
    }
    const Array& types = *block.findMesh(mesh::types);
    for (Array& array : block.arrays)
    {
      for (std::size_t step = 0; !keepsDigest(array) && step < steps.count(); ++step)
      {
        array.entries[step].digest = types.entries[step].digest;
      }
    }
    block.isPartitioned =
      std::any_of(parts.begin(), parts.end(), [](const Entry& entry) { return entry.tuples > 1; });
  }

  void readEntries(Array& array, const h5::Dataset& dataset, const Block& block,
    const StepTables& steps) const override
  {
    const Array& rows =
      *block.findMesh(array.location() == Location::Point ? mesh::points : mesh::types);
    const std::string table = offsetsPath(array.location(), array.storedName);
    // Other writers may leave the table out where the array has the rows of its mesh.
    const bool followsMesh = !steps.isOurs() && !steps.has(table) && !dataset.shape().empty() &&
      dataset.shape().front() == steps.block().dataset(rows.name).shape().front();
    array.layout = Layout::Rows;
    for (std::size_t step = 0; step < steps.count(); ++step)
    {
      array.entries[step].tuples = rows.entries[step].tuples;
      array.entries[step].offset = followsMesh ? rows.entries[step].offset : 0;
    }
    if (followsMesh)
    {
      fitRows(array, dataset);
      return;
    }
    steps.readRowEntries(array, dataset, table);
  }

  void describe(const h5::Group&, const Block&) const override {}

  std::vector<Table> meshTables(const Block& block, Range steps) const override
  {
    std::vector<Table> tables{
      offsetsOf(firstPartTable, *block.findMesh(mesh::pointCounts), steps), {partCountTable}};
    for (Index step = steps.begin; step < steps.end; ++step)
    {
      tables[1].values.push_back(declaredParts(block, step));
    }
    for (const RowDataset& rows : rowDatasets)
    {
      const Array* array = block.findMesh(rows.name);
      if (array == nullptr || (rows.holdsOffsets && array->name != mesh::faceOffsets))
      {
        continue;
      }
      Table& table = tables.emplace_back(offsetsOf(rows.table, *array, steps));
      for (std::size_t row = 0; rows.holdsOffsets && row < table.values.size(); ++row)
      {
        table.values[row] = std::max<Index>(table.values[row] - tables[0].values[row], 0);
      }
    }
    return tables;
  }

  bool keepsDigest(const Array& array) const override
  {
    return array.location() != Location::Mesh || array.name == mesh::points ||
      array.name == mesh::types;
  }

  std::vector<Index> partSizes(
    const Block& block, std::size_t step, const Array& array) const override
  {
    const Location location = array.location();
    if (block.presence[step] == 0 || location == Location::Field ||
      (location == Location::Mesh && array.name != mesh::points))
    {
      return {};
    }
    std::vector<Index> sizes =
      countsOf(block, location == Location::Cell ? mesh::cellCounts : mesh::pointCounts, step);
    sizes.erase(std::remove(sizes.begin(), sizes.end(), 0), sizes.end());
    return sizes;
  }

  bool noteStep(Block& block, std::size_t step) const override
  {
    const bool becomesPartitioned = !block.isPartitioned && declaredParts(block, step) > 1;
    block.isPartitioned = block.isPartitioned || becomesPartitioned;
    return becomesPartitioned;
  }

  void alignRows(const Block& block, RowsByName& firstFree) const override
  {
    Index part = 0;
    for (const char* name : countDatasets)
    {
      part = std::max(part, firstFree[name]);
    }
    // A row stays free after a mesh of one part, for the empty one that it may have to declare.
    part += part > 0 && !block.isPartitioned ? 1 : 0;
    for (const char* name : countDatasets)
    {
      firstFree[name] = part;
    }
    const Index cell = std::max({firstFree[mesh::types], firstFree[mesh::offsets] - part,
      firstFree[mesh::cellFaceOffsets] - part});
    firstFree[mesh::types] = cell;
    firstFree[mesh::offsets] = firstFree[mesh::cellFaceOffsets] = cell + part;
    firstFree[mesh::faceOffsets] = std::max(firstFree[mesh::faceOffsets], part);
  }

  Index blankRows(const Array& array) const override
  {
    return array.name == mesh::pointCounts ? 2 : 0;
  }

  RowsByName leastRows(const Block& block, std::size_t step) const override
  {
    const Index parts = partsOf(block, step).offset + declaredParts(block, step);
    const Entry& cells = block.findMesh(mesh::types)->entries[step];
    RowsByName rows{{mesh::types, cells.offset + cells.tuples}};
    rows[mesh::offsets] = rows[mesh::cellFaceOffsets] = rows[mesh::types] + parts;
    for (const char* name : countDatasets)
    {
      rows[name] = parts;
    }
    if (const Array* faces = block.findMesh(mesh::faceOffsets))
    {
      const std::vector<Index> counts = countsOf(block, mesh::faceCounts, step);
      rows[faces->name] = std::max(faces->entries[step].offset, partsOf(block, step).offset) +
        std::accumulate(counts.begin(), counts.end(), declaredParts(block, step));
    }
    return rows;
  }
};

} // namespace

std::vector<Index> countsOf(const Block& block, const std::string& counts, std::size_t step)
{
  const Entry& parts = partsOf(block, step);
  const Array* array = block.findMesh(counts);
  std::vector<Index> found(parts.tuples);
  for (Index part = 0; array != nullptr && part < parts.tuples; ++part)
  {
    const auto row = static_cast<std::size_t>(parts.offset + part);
    found[part] = row < array->counts.size() ? array->counts[row] : 0;
  }
  return found;
}

Range rowsOfParts(const Block& block, const std::string& name, std::size_t step, Range parts)
{
  const RowDataset& rows = *std::find_if(rowDatasets.begin(), rowDatasets.end(),
    [&](const RowDataset& candidate) { return name == candidate.name; });
  const std::vector<Index> counts = countsOf(block, rows.counts, step);
  const auto startOf = [&](Index part)
  {
    const Index first = block.findMesh(name)->entries[step].offset + (rows.holdsOffsets ? part : 0);
    return std::accumulate(counts.begin(), counts.begin() + part, first);
  };
  return {startOf(parts.begin), startOf(parts.end)};
}

const Schema& unstructuredGridSchema()
{
  static const UnstructuredGridSchema schema;
  return schema;
}

} // namespace simhdf::vtkhdf
