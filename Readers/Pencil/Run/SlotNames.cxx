#include "Readers/Pencil/Run/SlotNames.h"

#include "Library/Base/Limits.h"
#include "Library/Base/Text.h"

#include <map>
#include <set>

namespace simhdf::pencil
{
namespace
{

constexpr Range validSlots{1, limits::namesOnOffer + 1};

/// `name=first`, `name=indgen(count)+first` or `name=indgen(count)*3+first`.
struct Assignment
{
  std::string name;
  Index first = 0;
  /// 0 if it is not an array.
  Index count = 0;
  bool holdsVectors = false;
};

std::optional<Assignment> assignmentIn(const std::vector<std::string_view>& words)
{
  const std::string line = joinedWords(words);
  const std::size_t equals = line.find('=');
  if (equals == std::string::npos)
  {
    return std::nullopt;
  }
  Assignment assignment{line.substr(0, equals)};
  std::string_view value = std::string_view(line).substr(equals + 1);
  if (const std::size_t close = value.find(')'); close != std::string_view::npos)
  {
    assignment.count = numberAfter("indgen(", value.substr(0, close)).value_or(0);
    assignment.holdsVectors = value.substr(close, 4) == ")*3+";
    if (!validSlots.contains(assignment.count) ||
      (!assignment.holdsVectors && value.substr(close, 2) != ")+"))
    {
      return std::nullopt;
    }
    value.remove_prefix(close + (assignment.holdsVectors ? 4 : 2));
  }
  assignment.first = integerIn(value).value_or(0);
  return assignment;
}

/// The name without its leading i, or nothing for the counts and diagnostics in the same file.
std::string variableIn(const std::string& name)
{
  const auto startsWith = [&](const char* prefix) { return name.rfind(prefix, 0) == 0; };
  if (startsWith("n") || startsWith("i_") || startsWith("idiag_"))
  {
    return "";
  }
  return name.substr(startsWith("i") ? 1 : 0);
}

/// As in IDL, the last assignment to a name holds. The result is in the order of first mention.
std::vector<Assignment> finalAssignments(const TextFile& file)
{
  std::vector<Assignment> assignments;
  std::map<std::string, std::size_t> positions;
  for (const std::vector<std::string_view>& words : file.lines())
  {
    std::optional<Assignment> next = assignmentIn(words);
    if (next && !(next->name = variableIn(next->name)).empty())
    {
      const std::size_t position =
        positions.try_emplace(next->name, positions.size()).first->second;
      assignments.resize(positions.size());
      assignments[position] = std::move(*next);
    }
  }
  return assignments;
}

bool isDoubledLetter(const std::string& name)
{
  return name.size() == 2 && name[0] == name[1];
}

std::string& nameAt(SlotNames& names, Index slot)
{
  names.resize(std::max<std::size_t>(names.size(), slot));
  return names[slot - 1];
}

/// A vector or tensor shares its slot with its first component: iuu=1 gives way to iux=1.
bool takesSlotFrom(const std::string& name, const std::string& holder)
{
  return holder.empty() || (name.back() == 'x' && holder.back() != 'x') || name == holder + "x" ||
    name == holder + "1";
}

void nameArray(SlotNames& names, const Assignment& array)
{
  const Index width = array.holdsVectors ? 3 : 1;
  for (Index i = 0; i < array.count * width && validSlots.contains(array.first + i); ++i)
  {
    if (std::string& name = nameAt(names, array.first + i); name.empty())
    {
      name = array.name + std::to_string(i / width + 1);
      name.append(array.holdsVectors ? 1 : 0, "xyz"[i % width]);
    }
  }
}

std::string nameOrNothing(const SlotNames& names, Index slot)
{
  return slot >= 0 && slot < static_cast<Index>(names.size()) ? names[slot] : "";
}

/// varname.dat has uu1, uu2 and uu3 where index.pro has ux, uy and uz.
std::string nameFromTable(const SlotNames& table, Index slot)
{
  std::string name = nameOrNothing(table, slot);
  const std::string stem = name.substr(0, 2);
  const Index component = numberAfter(stem, name).value_or(0) - 1;
  const bool isOfVector = isDoubledLetter(stem) && Range{0, 3}.contains(component) &&
    nameOrNothing(table, slot - component + 2) == stem + "3" &&
    nameOrNothing(table, slot - component + 3) != stem + "4";
  return isOfVector ? std::string{stem[0], "xyz"[component]} : name;
}

} // namespace

SlotNames parseIndex(const TextFile& file)
{
  SlotNames names;
  for (const Assignment& assignment : finalAssignments(file))
  {
    if (!validSlots.contains(assignment.first))
    {
      continue;
    }
    std::string& name = nameAt(names, assignment.first);
    if (assignment.count > 0)
    {
      nameArray(names, assignment);
    }
    else if (takesSlotFrom(assignment.name, name))
    {
      name = assignment.name;
    }
  }
  // Old runs list some vectors by their own name alone.
  for (Index slot = 0; slot < static_cast<Index>(names.size()); ++slot)
  {
    const std::string name = names[slot];
    const bool isVector = (name == "uu" || name == "aa") &&
      nameOrNothing(names, slot + 1).empty() && nameOrNothing(names, slot + 2).empty();
    for (Index axis = 0; axis < 3 && isVector; ++axis)
    {
      nameAt(names, slot + 1 + axis) = {name[0], "xyz"[axis]};
    }
  }
  return names;
}

SlotNames parseNameTable(const TextFile& file)
{
  SlotNames names;
  for (const std::vector<std::string_view>& words : file.lines())
  {
    const Index slot = integerIn(words.front()).value_or(0);
    if (words.size() > 1 && validSlots.contains(slot))
    {
      nameAt(names, slot) = words[1];
    }
  }
  return names;
}

std::vector<std::string> namesOfSlots(Range wanted, const SlotNames& index, const SlotNames& table)
{
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (Index slot = wanted.begin; slot < wanted.end; ++slot)
  {
    std::string name = nameOrNothing(index, slot);
    name = name.empty() ? nameFromTable(table, slot) : name;
    name = name.empty() ? text("slot", slot + 1) : name;
    while (!taken.insert(name).second)
    {
      name += text('_', slot + 1);
    }
    names.push_back(name);
  }
  return names;
}

} // namespace simhdf::pencil
