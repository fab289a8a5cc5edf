#include "Library/Write/StepIndex.h"

#include "Library/Base/Times.h"
#include "Library/Vtkhdf/Schema.h"
#include "Library/Write/Fingerprint.h"

#include <algorithm>
#include <cmath>

namespace simhdf::writing
{
using vtkhdf::Array;
using vtkhdf::Block;
using vtkhdf::Entry;
using vtkhdf::Location;

namespace
{

template <class T, class Predicate>
void eraseIf(std::vector<T>& values, const Predicate& predicate)
{
  values.erase(std::remove_if(values.begin(), values.end(), predicate), values.end());
}

bool startsWith(const std::vector<std::string>& path, const std::vector<std::string>& start)
{
  return start.size() <= path.size() && std::equal(start.begin(), start.end(), path.begin());
}

} // namespace

StepIndex::StepIndex()
{
  contents_.format = vtkhdf::formatVersion;
  rebuild();
}

StepIndex::StepIndex(vtkhdf::Contents contents)
  : contents_(std::move(contents))
{
  contents_.times.resize(contents_.stepCount());
  for (Block& block : contents_.blocks)
  {
    for (Array& array : block.arrays)
    {
      for (Entry& entry : array.entries)
      {
        entry.tuples += entry.isAbsent() && array.layout == vtkhdf::Layout::Boxes ? 1 : 0;
      }
    }
  }
  rebuild();
}

void StepIndex::rebuild()
{
  blocks_.clear();
  // VTK's reader gives these names a meaning at the root of a composite too.
  blockNames_ = {
    vtkhdf::assemblyGroup, vtkhdf::stepsGroup, "PointData", "CellData", "FieldData", "RowData"};
  arrays_.clear();
  values_.clear();
  for (std::size_t number = 0; number < contents_.blocks.size(); ++number)
  {
    blocks_[block(number).path] = number;
    blockNames_.insert(block(number).storedName);
    for (const Key key : keysOf(number))
    {
      const Array& array = (*this)[key];
      arrays_.insert({{number, array.location(), array.name}, key});
      for (const Entry& entry : array.entries)
      {
        remember(key, entry);
      }
    }
  }
}

std::vector<Key> StepIndex::keysOf(std::size_t block) const
{
  std::vector<Key> keys;
  for (std::size_t array = 0; array < contents_.blocks[block].arrays.size(); ++array)
  {
    keys.push_back({block, array});
  }
  return keys;
}

std::optional<std::size_t> StepIndex::stepAt(double time) const
{
  auto nearest = std::lower_bound(times().begin(), times().end(), time);
  if (nearest != times().begin() &&
    (nearest == times().end() || time - nearest[-1] < *nearest - time))
  {
    --nearest;
  }
  return nearest != times().end() && isSameTime(*nearest, time)
    ? std::optional<std::size_t>(nearest - times().begin())
    : std::nullopt;
}

std::size_t StepIndex::stepsBefore(double time) const
{
  return std::partition_point(
           times().begin(), times().end(), [&](double other) { return isEarlier(other, time); }) -
    times().begin();
}

std::size_t StepIndex::insertStep(double time)
{
  const auto step = std::lower_bound(times().begin(), times().end(), time) - times().begin();
  contents_.times.insert(times().begin() + step, time);
  for (Block& block : contents_.blocks)
  {
    block.presence.insert(block.presence.begin() + step, 0);
    for (Array& array : block.arrays)
    {
      array.entries.emplace(array.entries.begin() + step);
    }
  }
  return step;
}

void StepIndex::dropStepsFrom(std::size_t first)
{
  contents_.times.resize(first);
  for (Block& block : contents_.blocks)
  {
    block.presence.resize(first);
    for (Array& array : block.arrays)
    {
      array.entries.resize(first);
    }
  }
}

void StepIndex::dropUnused()
{
  eraseIf(contents_.blocks,
    [](const Block& block)
    { return std::count(block.presence.begin(), block.presence.end(), 1) == 0; });
  for (Block& block : contents_.blocks)
  {
    eraseIf(block.arrays,
      [](const Array& array) {
        return std::all_of(
          array.entries.begin(), array.entries.end(), std::mem_fn(&Entry::isAbsent));
      });
  }
  rebuild();
}

std::uint64_t StepIndex::hashOfStep(std::size_t step) const
{
  const std::hash<std::string> hashOf;
  std::uint64_t hash = 0;
  for (const Block& block : contents_.blocks)
  {
    if (block.presence[step] == 0)
    {
      continue;
    }
    const std::uint64_t ofBlock = hashOf(block.storedName);
    hash += scrambled(ofBlock);
    for (const Array& array : block.arrays)
    {
      const Entry& entry = array.entries[step];
      if (!entry.isAbsent() && vtkhdf::schemaOf(block.type).keepsDigest(array))
      {
        hash += scrambled(
          scrambled(scrambled(ofBlock + hashOf(array.path())) + entry.digest[0]) + entry.digest[1]);
      }
    }
  }
  return hash;
}

std::optional<std::size_t> StepIndex::findBlock(const std::vector<std::string>& path) const
{
  const auto found = blocks_.find(path);
  return found == blocks_.end() ? std::nullopt : std::optional(found->second);
}

const Block* StepIndex::findBlockInTheWay(const std::vector<std::string>& path) const
{
  // In the order of paths, such a block is a neighbour.
  const auto later = blocks_.upper_bound(path);
  if (later != blocks_.end() && startsWith(later->first, path))
  {
    return &contents_.blocks[later->second];
  }
  const bool isBelowEarlier = later != blocks_.begin() && std::prev(later)->first != path &&
    startsWith(path, std::prev(later)->first);
  return isBelowEarlier ? &contents_.blocks[std::prev(later)->second] : nullptr;
}

std::size_t StepIndex::add(Block block)
{
  if (!block.path.empty())
  {
    std::string joined;
    for (const std::string& name : block.path)
    {
      joined += (joined.empty() ? "" : "_") + name;
    }
    block.storedName = vtkhdf::storedNameOf(Location::Point, joined, blockNames_);
    blockNames_.insert(block.storedName);
  }
  block.presence.assign(times().size(), 0);
  blocks_[block.path] = contents_.blocks.size();
  contents_.blocks.push_back(std::move(block));
  return contents_.blocks.size() - 1;
}

Key StepIndex::add(std::size_t block, Array array)
{
  std::vector<Array>& arrays = contents_.blocks[block].arrays;
  std::set<std::string> taken;
  for (const Array& other : arrays)
  {
    if (other.location() == array.location())
    {
      taken.insert(other.storedName);
    }
  }
  array.storedName = vtkhdf::storedNameOf(array.location(), array.name, taken);
  array.entries.assign(times().size(), Entry());
  const Key key{block, arrays.size()};
  arrays_.insert({{block, array.location(), array.name}, key});
  arrays.push_back(std::move(array));
  return key;
}

std::vector<Key> StepIndex::find(
  std::size_t block, Location location, const std::string& name) const
{
  std::vector<Key> keys;
  for (auto [next, end] = arrays_.equal_range({block, location, name}); next != end; ++next)
  {
    keys.push_back(next->second);
  }
  return keys;
}

std::optional<Entry> StepIndex::entryWith(Key key, const vtkhdf::Digest& digest) const
{
  const auto ofArray = values_.find(key);
  return ofArray == values_.end() || ofArray->second.count(digest) == 0
    ? std::nullopt
    : std::optional(ofArray->second.at(digest));
}

void StepIndex::remember(Key key, const Entry& entry)
{
  if (entry.isAbsent() && entry.tuples == 0)
  {
    return;
  }
  Entry& known = values_[key].try_emplace(entry.digest, entry).first->second;
  // Of several runs of unwritten rows, the longest serves the most steps.
  if (!entry.isAbsent() || entry.tuples > known.tuples)
  {
    known = entry;
  }
}

void StepIndex::forgetValues(Key key, const Entry& entry)
{
  (*this)[key].entries.assign(times().size(), entry);
  values_.erase(key);
  remember(key, entry);
}

} // namespace simhdf::writing
