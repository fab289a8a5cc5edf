#include "Readers/H5cMesh/CoincidentNodes.h"

#include "Core/ArrayReading.h"
#include "Library/Hdf5/RowReader.h"

#include <cstring>

namespace simhdf::h5c
{
namespace
{

struct Node
{
  std::array<double, 3> position;
  Index row;
};

struct Repeat
{
  Index row;
  Index representative;
};

std::uint64_t hashOf(const std::array<double, 3>& position)
{
  std::uint64_t hash = 0;
  for (const double coordinate : position)
  {
    // -0.0 equals 0.0 but has other bits. Adding zero turns it into 0.0.
    const double value = coordinate + 0.0;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    hash = (hash ^ bits ^ (bits >> 32U)) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 29U;
  }
  return hash;
}

Ranks::Mail<std::vector<Node>> nodesByPosition(const Mesh& mesh, const NodeHomes& homes)
{
  const Range rows = homes.mine();
  const ArrayPointer coordinates =
    converted(readArray(h5::RowReader(mesh.nodes.values, {rows}), 3), ValueType::Float64);
  const double* xyz = valuesOf<double>(coordinates);
  const int rankCount = homes.ranks().size();
  std::vector<std::vector<Node>> shares(rankCount);
  for (std::vector<Node>& share : shares)
  {
    share.reserve(rows.size() / rankCount * 17 / 16);
  }
  for (Index row = rows.begin; row < rows.end; ++row, xyz += 3)
  {
    const Node node{{xyz[0], xyz[1], xyz[2]}, row};
    // A node with a NaN equals no other, and many such nodes would all get the same hash.
    if (node.position == node.position) // NOLINT(misc-redundant-expression)
    {
      shares[(hashOf(node.position) >> 40U) % rankCount].push_back(node);
    }
  }
  Ranks::Mail<std::vector<Node>> mail;
  for (int rank = 0; rank < rankCount; ++rank)
  {
    mail[rank] = std::move(shares[rank]);
  }
  return mail;
}

/// The nodes arrive in the file's order, so the first to be seen at a position represents the rest.
Ranks::Mail<std::vector<Repeat>> findRepeats(const Ranks::Mail<std::vector<Node>>& received)
{
  std::size_t count = 0;
  for (const auto& [home, nodes] : received)
  {
    count += nodes.size();
  }
  std::size_t slots = 1;
  while (slots < 2 * count)
  {
    slots *= 2;
  }
  const Buffer memory(static_cast<Index>(slots), sizeof(void*));
  auto* table = memory.as<const Node*>();
  std::fill_n(table, slots, nullptr);

  Ranks::Mail<std::vector<Repeat>> repeats;
  for (const auto& [home, nodes] : received)
  {
    for (const Node& node : nodes)
    {
      std::size_t slot = hashOf(node.position) & (slots - 1);
      while (table[slot] != nullptr && table[slot]->position != node.position)
      {
        slot = (slot + 1) & (slots - 1);
      }
      if (table[slot] == nullptr)
      {
        table[slot] = &node;
      }
      else
      {
        repeats[home].push_back({node.row, table[slot]->row});
      }
    }
  }
  return repeats;
}

Replacements replacementsFrom(const Ranks::Mail<std::vector<Repeat>>& received)
{
  std::vector<Repeat> repeats;
  for (const auto& [sender, part] : received)
  {
    repeats.insert(repeats.end(), part.begin(), part.end());
  }
  std::sort(repeats.begin(), repeats.end(), [](Repeat a, Repeat b) { return a.row < b.row; });
  Replacements replacements;
  for (const Repeat repeat : repeats)
  {
    replacements.nodes.append({repeat.row, repeat.row + 1});
    replacements.representatives.push_back(repeat.representative);
  }
  return replacements;
}

} // namespace

CoincidentNodes::CoincidentNodes(const Mesh& mesh, const Ranks& ranks)
  : homes_(ranks, mesh.nodeCount())
  , atHome_(
      replacementsFrom(ranks.exchange(findRepeats(ranks.exchange(nodesByPosition(mesh, homes_))))))
{
}

Replacements CoincidentNodes::replacementsFor(const RowSet& nodes) const
{
  const RowPositions positions(atHome_.nodes);
  Ranks::Mail<std::vector<Repeat>> answers;
  for (const auto& [asker, asked] : homes_.send(nodes))
  {
    const RowSet replaced = intersection(asked, atHome_.nodes);
    for (const Range run : replaced.runs())
    {
      for (Index row = run.begin; row < run.end; ++row)
      {
        answers[asker].push_back({row, atHome_.representatives[positions.find(row)]});
      }
    }
  }
  return replacementsFrom(homes_.ranks().exchange(std::move(answers)));
}

} // namespace simhdf::h5c
