#include "Library/Write/Catalog.h"

#include <algorithm>

namespace simhdf::region
{
using vtkhdf::Array;
using vtkhdf::Entry;
using vtkhdf::Location;

std::string describe(Location location, const std::string& name)
{
  constexpr std::array<const char*, 4> kinds{"", "point", "cell", "field"};
  return location == Location::Mesh
    ? "the mesh"
    : text("the ", kinds.at(static_cast<std::size_t>(location)), " array \"", name, '"');
}

std::string tupleTypeOf(const Array& array)
{
  const std::string type = array.type ? nameOf(*array.type) : "text";
  return array.form.location == Location::Field ? type : text(array.form.components, " x ", type);
}

Catalog::Catalog(const vtkhdf::Grid& grid)
  : contents_{grid, vtkhdf::formatVersion, false, {}, {}}
{
}

Catalog::Catalog(vtkhdf::Contents contents)
  : contents_(std::move(contents))
{
  contents_.times.resize(contents_.stepCount());
  index();
}

void Catalog::index()
{
  keys_.clear();
  stored_.clear();
  for (Key key = 0; key < size(); ++key)
  {
    const Array& array = contents_.arrays[key];
    keys_[{array.form.location, array.name}] = key;
    for (const Entry& entry : array.entries)
    {
      stored_[{key, entry.digest}] = entry;
    }
  }
}

std::optional<std::size_t> Catalog::stepAt(double time) const
{
  const std::size_t step = stepBefore(time);
  return step < times().size() && times()[step] == time ? std::optional(step) : std::nullopt;
}

std::size_t Catalog::stepBefore(double time) const
{
  const auto later = std::upper_bound(times().begin(), times().end(), time);
  return std::max<std::ptrdiff_t>(later - times().begin(), 1) - 1;
}

std::optional<Catalog::Key> Catalog::find(Location location, const std::string& name) const
{
  const auto found = keys_.find({location, name});
  return found == keys_.end() ? std::nullopt : std::optional(found->second);
}

Catalog::Key Catalog::add(Array array)
{
  const Location location = array.form.location;
  std::set<std::string> taken;
  for (const Array& other : contents_.arrays)
  {
    if (other.form.location == location)
    {
      taken.insert(other.storedName);
    }
  }
  array.storedName = vtkhdf::storedNameOf(location, array.name, taken);
  array.entries.assign(times().size(), Entry());
  const Key key = size();
  keys_[{location, array.name}] = key;
  contents_.arrays.push_back(std::move(array));
  return key;
}

std::optional<Entry> Catalog::entryWith(Key key, const vtkhdf::Digest& digest) const
{
  const auto found = stored_.find({key, digest});
  return found == stored_.end() ? std::nullopt : std::optional(found->second);
}

std::size_t Catalog::setStep(double time, const std::vector<Entry>& entries)
{
  const bool isNew = !stepAt(time);
  const auto step = std::lower_bound(times().begin(), times().end(), time) - times().begin();
  if (isNew)
  {
    contents_.times.insert(times().begin() + step, time);
  }
  for (Key key = 0; key < size(); ++key)
  {
    std::vector<Entry>& column = contents_.arrays[key].entries;
    if (isNew)
    {
      column.emplace(column.begin() + step);
    }
    column[step] = entries[key];
    if (!isAbsent(entries[key]))
    {
      stored_[{key, entries[key].digest}] = entries[key];
    }
  }
  return step;
}

void Catalog::setBlankSnapshot(Key key, Index snapshot)
{
  std::vector<Entry>& column = contents_.arrays[key].entries;
  std::replace_if(column.begin(), column.end(), isAbsent, Entry{snapshot});
  stored_[{key, vtkhdf::Digest{}}] = Entry{snapshot};
}

void Catalog::compact()
{
  std::vector<Array>& arrays = contents_.arrays;
  arrays.erase(std::remove_if(arrays.begin(), arrays.end(),
                 [](const Array& array) { return isAbsent(array.entries.front()); }),
    arrays.end());
  for (Array& array : arrays)
  {
    array.entries.front().offset = 0;
  }
  index();
}

} // namespace simhdf::region
