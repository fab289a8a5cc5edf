#include "Readers/H5cPartition/BlockGrouping.h"

namespace simhdf::h5c
{
namespace
{

using BlocksByPath = std::map<std::string, ArrayGroup*>;

/// For each block, the highest group that holds no other.
BlocksByPath territoriesOf(std::vector<ArrayGroup>& blocks)
{
  std::map<std::string, int> blocksBelow;
  for (const ArrayGroup& block : blocks)
  {
    for (std::string group = block.path; ++blocksBelow[group], !group.empty();)
    {
      group = parentOf(group);
    }
  }
  BlocksByPath territories;
  for (ArrayGroup& block : blocks)
  {
    std::string group = block.path;
    while (!group.empty() && blocksBelow[parentOf(group)] == 1)
    {
      group = parentOf(group);
    }
    territories[group] = &block;
  }
  return territories;
}

ArrayGroup* blockAbove(const std::string& name, const BlocksByPath& territories)
{
  for (std::string group = parentOf(name);; group = parentOf(group))
  {
    if (const auto found = territories.find(group); found != territories.end())
    {
      return found->second;
    }
    if (group.empty())
    {
      return nullptr;
    }
  }
}

/// As flow/b1/u belongs to grid/b1. A name that several blocks have leads to null.
ArrayGroup* blockNamedIn(const std::string& name, const BlocksByPath& byLastPart)
{
  for (std::string group = parentOf(name); !group.empty(); group = parentOf(group))
  {
    if (const auto found = byLastPart.find(lastPartOf(group)); found != byLastPart.end())
    {
      return found->second;
    }
  }
  return nullptr;
}

} // namespace

Grouping groupArrays(const std::vector<StoredArray>& arrays, const std::vector<Coordinates>& found)
{
  std::map<std::pair<std::string, std::string>, ArrayGroup> inOrder;
  for (const Coordinates& coordinates : found)
  {
    ArrayGroup& block = inOrder[{naturalKey(coordinates.group()), coordinates.group()}];
    block.path = coordinates.group();
    block.candidates.push_back(coordinates);
  }
  Grouping grouping;
  for (auto& [key, block] : inOrder)
  {
    grouping.blocks.push_back(std::move(block));
  }
  grouping.blocks.resize(std::max<std::size_t>(grouping.blocks.size(), 1));

  const BlocksByPath territories = territoriesOf(grouping.blocks);
  BlocksByPath byLastPart;
  for (const auto& [path, block] : territories)
  {
    const auto [entry, isNew] = byLastPart.try_emplace(lastPartOf(path), block);
    entry->second = isNew ? block : nullptr;
  }
  for (const StoredArray& array : arrays)
  {
    ArrayGroup* block = blockAbove(array.name, territories);
    while (block != nullptr && array.isBulk() && !liesIn(array.name, block->path))
    {
      block->path = parentOf(block->path);
    }
    block = block != nullptr ? block : blockNamedIn(array.name, byLastPart);
    (block != nullptr ? block->arrays : grouping.others).push_back(&array);
  }
  return grouping;
}

std::string nameInBlock(const std::string& name, const std::string& blockPath)
{
  if (blockPath.empty() || name == blockPath)
  {
    return name;
  }
  if (liesIn(name, blockPath))
  {
    return name.substr(blockPath.size() + 1);
  }
  const std::string part = '/' + lastPartOf(blockPath);
  const std::size_t at = ('/' + name).find(part + '/');
  return at == std::string::npos ? name : std::string(name).erase(at, part.size());
}

} // namespace simhdf::h5c
