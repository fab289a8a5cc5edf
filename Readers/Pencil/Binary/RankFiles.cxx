#include "Readers/Pencil/Binary/RankFiles.h"

#include "Library/Base/Threads.h"
#include "Readers/Pencil/Run/RunFolder.h"

namespace simhdf::pencil
{

Decomposition Decomposition::oneFile(const Box& interior)
{
  return {
    {{{0, interior[0].size()}, {0, interior[1].size()}, {0, interior[2].size()}}}, {allRanks}};
}

std::size_t Decomposition::fileAt(const std::array<Index, 3>& place) const
{
  return (place[2] * countAlong(1) + place[1]) * countAlong(0) + place[0];
}

std::array<Index, 3> Decomposition::placeOf(std::size_t file) const
{
  const auto index = static_cast<Index>(file);
  return {index % countAlong(0), index / countAlong(0) % countAlong(1),
    index / countAlong(0) / countAlong(1)};
}

Box Decomposition::interiorOf(std::size_t file) const
{
  const std::array<Index, 3> place = placeOf(file);
  Box box;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    box[axis] = {starts[axis][place[axis]], starts[axis][place[axis] + 1]};
  }
  return box;
}

std::string Decomposition::pathOf(std::size_t file, const std::string& anyPath) const
{
  return ranks[file] == allRanks ? anyPath : fileOfRank(anyPath, ranks[file]);
}

Decomposition Decomposition::layer(std::size_t axis, Index place, Index points) const
{
  Decomposition result{starts, {}};
  result.starts[axis] = {0, points};
  for (std::size_t file = 0; file < ranks.size(); ++file)
  {
    if (placeOf(file)[axis] == place)
    {
      result.ranks.push_back(ranks[file]);
    }
  }
  return result;
}

void Decomposition::forEachPart(
  const Box& box, const std::function<void(std::size_t, const Box&)>& visit) const
{
  const auto placeHolding = [this](std::size_t axis, Index point)
  {
    const auto inner = starts[axis].begin() + 1;
    return std::upper_bound(inner, starts[axis].end() - 1, point) - inner;
  };
  Box places;
  for (std::size_t axis = 0; axis < 3 && !box.empty(); ++axis)
  {
    places[axis] = {placeHolding(axis, box[axis].begin), placeHolding(axis, box[axis].end - 1) + 1};
  }
  for (Index n = 0; n < places.volume(); ++n)
  {
    std::array<Index, 3> place{};
    Box part = box;
    for (Index axis = 0, rest = n; axis < 3; rest /= places[axis++].size())
    {
      place[axis] = places[axis].begin + rest % places[axis].size();
      if (place[axis] > places[axis].begin)
      {
        part[axis].begin = starts[axis][place[axis]];
      }
      if (place[axis] + 1 < places[axis].end)
      {
        part[axis].end = starts[axis][place[axis] + 1];
      }
    }
    if (!part.empty())
    {
      visit(fileAt(place), part);
    }
  }
}

Index RankFiles::slotOf(const std::string& name) const
{
  return std::find(names.begin(), names.end(), name) - names.begin();
}

void checkEachFile(std::size_t count, const std::function<void(std::size_t)>& check)
{
  std::vector<std::string> faults(count);
  parallelFor(static_cast<Index>(count),
    [&](Index file)
    {
      try
      {
        check(file);
      }
      catch (const Error& fault)
      {
        faults[file] = fault.what();
      }
    });
  faults.erase(std::remove(faults.begin(), faults.end(), ""), faults.end());
  constexpr std::size_t mostNamed = 8;
  std::string message;
  for (std::size_t i = 0; i < std::min(faults.size(), mostNamed); ++i)
  {
    message += (i > 0 ? "; " : "") + faults[i];
  }
  if (faults.size() > mostNamed)
  {
    message += text("; and ", faults.size() - mostNamed, " more of the ranks' files are at fault");
  }
  if (!faults.empty())
  {
    throw Error(message);
  }
}

} // namespace simhdf::pencil
