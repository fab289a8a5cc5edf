#include "Library/Write/StockLayout.h"

#include "Library/Vtkhdf/Schema.h"
#include "Library/Write/GridDatasets.h"
#include "Library/Write/RowDatasets.h"

#include <numeric>
#include <utility>

namespace simhdf::writing
{
using vtkhdf::Array;
using vtkhdf::Block;
using vtkhdf::Entry;
using vtkhdf::Layout;
using vtkhdf::Location;

namespace
{

void arrangeLoneStep(OutputFile& file, std::size_t block)
{
  for (const Key key : file.index().keysOf(block))
  {
    const Target target(file, key);
    const Entry entry = target.array.entries.front();
    if (target.array.layout != Layout::Boxes)
    {
      moveToFront(target, entry);
    }
    else if (target.array.form.hasSnapshotAxis)
    {
      keepOnlySnapshot(target, entry.offset, false);
    }
    file.index().forgetValues(key, {0, entry.components, entry.tuples, entry.digest});
  }
}

/// A grid cannot be empty, so the steps that lack it get one whose cells are all hidden.
void hideAbsentGrid(OutputFile& file, std::size_t number, Range steps)
{
  constexpr std::uint8_t hiddenCell = 32;
  constexpr vtkhdf::Digest allHidden{hiddenCell, hiddenCell};
  StepIndex& index = file.index();
  for (Index step = steps.begin; step < steps.end; ++step)
  {
    if (index.block(number).presence[step] != 0)
    {
      continue;
    }
    const std::vector<Key> known = index.find(number, Location::Cell, vtkhdf::ghostArray);
    Array ghosts;
    ghosts.name = vtkhdf::ghostArray;
    ghosts.form.location = Location::Cell;
    ghosts.type = ValueType::UInt8;
    const Key key = known.empty() ? index.add(number, ghosts) : known.front();
    if (known.empty())
    {
      file.commit().forget(index.block(number).pathOf(index[key]));
    }
    if (!index.entryWith(key, allHidden))
    {
      index.remember(key, {addUniformSnapshot({file, key}, hiddenCell), 0, 0, allHidden});
    }
    index[key].entries[step] = index.entryWith(key, allHidden).value();
  }
}

Entry addBlank(OutputFile& file, Key key, Index rows)
{
  const Target target(file, key);
  if (target.array.layout == Layout::Boxes)
  {
    return {addSnapshot(target, {}, true).offset, 0, rows};
  }
  Index first = firstFreeRow(target, true);
  if (target.array.location() == Location::Mesh)
  {
    std::vector<Key> keys = file.index().keysOf(key.block);
    keys.erase(std::remove_if(keys.begin(), keys.end(),
                 [&](Key other) { return file.index()[other].location() != Location::Mesh; }),
      keys.end());
    first = alignedFreeRows(file, keys, {}).at(target.array.name);
  }
  addUnwrittenRows(target, first + rows);
  return {first, 0, rows};
}

void pointAbsentAtBlanks(OutputFile& file, Key key, Range steps)
{
  StepIndex& index = file.index();
  const Block& block = index.block(key.block);
  const vtkhdf::Schema& schema = vtkhdf::schemaOf(block.type);
  Array& array = index[key];
  const bool isMesh = array.location() == Location::Mesh;
  const bool isBoxes = array.layout == Layout::Boxes;
  for (Index step = steps.begin; step < steps.end && array.location() != Location::Field; ++step)
  {
    if (!array.entries[step].isAbsent())
    {
      continue;
    }
    const std::vector<Index> sizes = schema.partSizes(block, step, array);
    const Index rows = isMesh ? schema.blankRows(array)
                              : std::accumulate(sizes.begin(), sizes.end(), Index{isBoxes ? 1 : 0});
    if (rows == 0)
    {
      continue;
    }
    std::optional<Entry> blank = index.entryWith(key, {});
    if (!blank || blank->tuples < rows)
    {
      blank = addBlank(file, key, rows);
      index.remember(key, *blank);
    }
    array.entries[step] = *blank;
    if (!isMesh && !isFloat(array.type.value()) && array.name != vtkhdf::ghostArray &&
      block.presence[step] != 0)
    {
      file.warn(describe(array.location(), array.name) + " reads as 0 in the steps that lack it");
    }
  }
}

void arrangeSteps(OutputFile& file, std::size_t block, Range steps)
{
  for (const Key key : file.index().keysOf(block))
  {
    const Array& array = file.index()[key];
    // Points without a snapshot axis are the format's own way to say that they never move.
    const bool isFixedMesh =
      array.location() == Location::Mesh && file.settings().meshMode == MeshMode::Fixed;
    if (array.layout == Layout::Boxes && !array.form.hasSnapshotAxis && !isFixedMesh &&
      file.commit().isRestructured())
    {
      keepOnlySnapshot({file, key}, 0, true);
    }
    pointAbsentAtBlanks(file, key, steps);
  }
}

void lengthenMeshDatasets(OutputFile& file, std::size_t number, Range steps)
{
  const Block& block = file.index().block(number);
  vtkhdf::Schema::RowsByName least;
  for (Index step = steps.begin; step < steps.end; ++step)
  {
    for (const auto& [name, rows] : vtkhdf::schemaOf(block.type).leastRows(block, step))
    {
      least[name] = std::max(least[name], rows);
    }
  }
  for (const auto& [name, rows] : least)
  {
    for (const Key key : file.index().find(number, Location::Mesh, name))
    {
      lengthen({file, key}, rows);
    }
  }
}

} // namespace

std::map<std::string, Index> alignedFreeRows(
  OutputFile& file, const std::vector<Key>& keys, const std::set<Key>& unwritten)
{
  vtkhdf::Schema::RowsByName rows;
  for (const Key key : keys)
  {
    const Target target(file, key);
    rows[target.array.name] =
      target.dataset() == nullptr ? 0 : firstFreeRow(target, unwritten.count(key) > 0);
  }
  const Block& block = file.index().block(keys.front().block);
  vtkhdf::schemaOf(block.type).alignRows(block, rows);
  return rows;
}

void arrangeForStockReader(OutputFile& file, Range changed)
{
  StepIndex& index = file.index();
  vtkhdf::Contents& contents = index.contents();
  const Range all{0, static_cast<Index>(index.times().size())};
  if (std::exchange(contents.isTemporal, all.size() > 1) != contents.isTemporal || all.size() == 1)
  {
    file.commit().restructure();
  }
  if (file.commit().isRestructured())
  {
    index.dropUnused();
  }
  const auto stepsToArrange = [&] { return file.commit().isRestructured() ? all : changed; };
  for (std::size_t block = 0; block < contents.blocks.size(); ++block)
  {
    if (!contents.isTemporal)
    {
      arrangeLoneStep(file, block);
    }
    else
    {
      if (vtkhdf::schemaOf(contents.blocks[block].type).layout() == Layout::Boxes)
      {
        hideAbsentGrid(file, block, stepsToArrange());
      }
      arrangeSteps(file, block, stepsToArrange());
    }
    lengthenMeshDatasets(file, block, stepsToArrange());
  }
}

} // namespace simhdf::writing
