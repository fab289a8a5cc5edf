#include "Library/Write/StepStore.h"

#include "Library/Vtkhdf/Schema.h"
#include "Library/Write/GridDatasets.h"
#include "Library/Write/RowDatasets.h"
#include "Library/Write/StockLayout.h"

#include <algorithm>

namespace simhdf::writing
{
using vtkhdf::Array;
using vtkhdf::Digest;
using vtkhdf::Entry;
using vtkhdf::Layout;
using vtkhdf::Location;

Index GivenArray::tuples() const
{
  if (array.layout != Layout::Whole)
  {
    return claims.empty() ? 0 : claims.back().box[0].end;
  }
  return array.type
    ? static_cast<Index>(values.size()) / sizeOf(*array.type) / array.form.components
    : std::count(values.begin(), values.end(), '\0');
}

StepStore::StepStore(OutputFile& file, Definitions& definitions, const Timeline& timeline)
  : file_(file)
  , index_(file.index())
  , definitions_(definitions)
  , timeline_(timeline)
{
}

bool StepStore::hasMesh(std::size_t block) const
{
  const std::optional<std::size_t> position = definitions_.find(block);
  const std::vector<std::string> names = vtkhdf::schemaOf(definitions_[block].type).meshNames();
  return (position && timeline_.previousStepWith(*position)) ||
    std::all_of(names.begin(), names.end(),
      [&](const std::string& name) {
        return placed_.count({block, Location::Mesh, name}) > 0;
      });
}

/// For the only step of a file, where nothing that the file had constrains the array.
void StepStore::startAfresh(Key key, const Array& given)
{
  Array renewed = given;
  renewed.storedName = index_[key].storedName;
  renewed.counts.clear();
  index_[key] = std::move(renewed);
  index_.forgetValues(key);
  file_.commit().forget(index_.block(key.block).pathOf(index_[key]));
}

std::optional<Key> StepStore::keyOf(const GivenArray& given)
{
  const Array& array = given.array;
  const Location location = array.location();
  const std::size_t block = definitions_.positionOf(given.block);
  const std::vector<Key> known = index_.find(block, location, array.name);
  if (!given.isNeeded)
  {
    return known.empty() ? std::nullopt : std::optional(known.front());
  }
  // A mesh's dataset of rows takes either precision.
  const bool takesAnyType = location == Location::Mesh && array.layout != Layout::Boxes;
  const auto same = std::find_if(known.begin(), known.end(),
    [&](Key key) { return takesAnyType || index_[key].tupleType() == array.tupleType(); });
  if (same == known.end() && !known.empty())
  {
    if (timeline_.willBeLone())
    {
      startAfresh(known.front(), array);
      return known.front();
    }
    if (location == Location::Mesh || !file_.settings().arraysMayChangeType)
    {
      file_.fail(text("holds ", describe(location, array.name), " as ",
        index_[known.front()].tupleType(), ", but this step gives it as ", array.tupleType()));
    }
  }
  const Key key = same != known.end() ? *same : index_.add(block, array);
  if (index_[key].storedName != array.name)
  {
    const bool hasChanged = !known.empty() && known.front() < key;
    file_.warn(text("stores ", describe(location, array.name), " as \"", index_[key].storedName,
      '"', hasChanged ? " in the steps where it is " + array.tupleType() : "",
      "; SimHDF's reader restores its name"));
  }
  return key;
}

/// What a mesh array must stay equal to, under MeshMode Fixed.
std::optional<Entry> StepStore::fixedMesh(Key key) const
{
  const Array& array = index_[key];
  if (file_.settings().meshMode != MeshMode::Fixed || array.location() != Location::Mesh)
  {
    return std::nullopt;
  }
  const std::optional<std::size_t> step = timeline_.previousStepWith(key.block);
  // Another job may have divided the same mesh into other parts.
  const bool hasParts = vtkhdf::schemaOf(index_.block(key.block).type).layout() == Layout::Rows;
  return step && (!hasParts || file_.isOwnStep(*step)) ? std::optional(array.entries[*step])
                                                       : std::nullopt;
}

std::optional<Entry> StepStore::reusable(Key key, const Digest& digest) const
{
  const std::optional<std::size_t> step = timeline_.replacedStep();
  const bool isLone = timeline_.willBeLone();
  // A lone step must have its values at the front of their datasets.
  if (step && index_[key].entries[*step].digest == digest &&
    !(isLone && index_.contents().isTemporal))
  {
    return index_[key].entries[*step];
  }
  const bool storesAlways = index_[key].location() == Location::Mesh &&
    file_.settings().meshMode == MeshMode::Moving && isFloat(index_[key].type.value());
  return storesAlways || isLone ? std::nullopt : index_.entryWith(key, digest);
}

/// Points all the arrays at values that the file has, or else none of them.
bool StepStore::reuse(
  const std::vector<const GivenArray*>& arrays, const std::optional<Digest>& digest)
{
  std::vector<std::pair<PlacedArray*, Entry>> found;
  for (const GivenArray* given : arrays)
  {
    if (!given->isNeeded)
    {
      continue;
    }
    PlacedArray& placed = placed_.at(given->id());
    std::optional<Entry> entry = fixedMesh(placed.key);
    entry = entry || !digest ? entry : reusable(placed.key, *digest);
    if (!entry)
    {
      return false;
    }
    found.emplace_back(&placed, *entry);
  }
  for (const auto& [placed, entry] : found)
  {
    placed->values.entry = entry;
  }
  return true;
}

std::vector<std::optional<Placement>> StepStore::storeRows(
  const std::vector<const GivenArray*>& arrays)
{
  std::vector<Key> keys;
  std::set<Key> unwritten;
  for (const GivenArray* given : arrays)
  {
    if (const auto placed = placed_.find(given->id()); placed != placed_.end())
    {
      keys.push_back(placed->second.key);
      if (given->isNeeded)
      {
        prepareRows({file_, keys.back()}, given->array.type, given->tuples(),
          static_cast<Index>(given->claims.size()), given->array.form.components);
      }
      else
      {
        unwritten.insert(keys.back());
      }
    }
  }
  const auto aligned =
    arrays.size() > 1 ? alignedFreeRows(file_, keys, unwritten) : std::map<std::string, Index>();

  std::vector<std::optional<Placement>> placements(arrays.size());
  for (std::size_t i = 0; i < arrays.size(); ++i)
  {
    const GivenArray& given = *arrays[i];
    if (!given.isNeeded)
    {
      continue;
    }
    PlacedArray& placed = placed_.at(given.id());
    const Target target(file_, placed.key);
    const Index first =
      aligned.empty() ? firstFreeRow(target, false) : aligned.at(given.array.name);
    placed.values.entry = {first, given.array.form.components, given.tuples()};
    if (given.array.layout == Layout::Whole)
    {
      writeWhole(target, placed.values.entry, given.array.type, given.values);
    }
    else
    {
      placements[i] = placeRows(target, {first, first + given.tuples()});
    }
  }
  return placements;
}

std::vector<std::optional<Placement>> StepStore::place(
  const std::vector<const GivenArray*>& arrays, const std::optional<Digest>& digest)
{
  for (const GivenArray* given : arrays)
  {
    if (const std::optional<Key> key = keyOf(*given))
    {
      PlacedArray& placed = placed_[given->id()] = {*key, {}, given->isStatic};
      for (const Claim& claim : given->claims)
      {
        if (given->array.layout == Layout::Rows && arrays.size() == 1)
        {
          placed.values.partSizes.push_back(claim.box.volume());
        }
      }
    }
  }
  if (reuse(arrays, digest))
  {
    return std::vector<std::optional<Placement>>(arrays.size());
  }

  const bool isLone = timeline_.willBeLone();
  for (const GivenArray* given : arrays)
  {
    if (const auto placed = placed_.find(given->id()); placed != placed_.end())
    {
      placed->second.isStored = given->isNeeded;
      if (isLone)
      {
        startAfresh(placed->second.key, given->array);
      }
    }
  }
  const GivenArray& first = *arrays.front();
  if (first.array.layout != Layout::Boxes)
  {
    return storeRows(arrays);
  }
  PlacedArray& placed = placed_.at(first.id());
  const bool isFixed =
    first.array.location() == Location::Mesh && file_.settings().meshMode == MeshMode::Fixed;
  const Placement placement = addSnapshot({file_, placed.key}, first.claims, !isLone && !isFixed);
  placed.values.entry.offset = placement.offset;
  return {placement};
}

Placement StepStore::placeAgain(
  const GivenArray& given, const Digest& earlier, const std::vector<Box>& tiles)
{
  const Key key = keyOf(given).value();
  const Target target(file_, key);
  const Index from = index_.entryWith(key, earlier).value().offset;
  Placement placement = addSnapshot(target, {}, true);
  shareTiles(target, from, placement, tiles);
  placed_[given.id()] = {key, {{placement.offset}}, true, true};
  return placement;
}

void StepStore::record(const ArrayId& id, const Digest& digest)
{
  PlacedArray& placed = placed_.at(id);
  if (placed.isStored)
  {
    placed.values.entry.digest = digest;
    index_.remember(placed.key, placed.values.entry);
  }
  else if (placed.values.entry.digest != digest)
  {
    file_.fail(text("has a fixed mesh, but the ",
      isFloat(index_[placed.key].type.value()) ? "points" : "cells", " at time ",
      timeline_.time().value_or(0), " differ from it; set MeshMode to Auto or Moving"));
  }
}

} // namespace simhdf::writing
