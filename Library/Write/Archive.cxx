#include "Library/Write/Archive.h"

#include "Library/Write/Datasets.h"
#include "Library/Write/Fingerprint.h"
#include "Library/Write/Tiling.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <iostream>

namespace simhdf::region
{
using vtkhdf::Array;
using vtkhdf::Digest;
using vtkhdf::Entry;
using vtkhdf::Location;

namespace
{

Digest digestOfField(const Array& array, Index tuples, const void* values)
{
  std::string content = text(array.form.components, ':');
  if (array.type)
  {
    content.append(
      static_cast<const char*>(values), tuples * array.form.components * sizeOf(*array.type));
  }
  for (Index i = 0; !array.type && i < tuples; ++i)
  {
    content.append(static_cast<const char* const*>(values)[i]).push_back('\0');
  }
  return Fingerprint::ofBytes(content.data(), static_cast<Index>(content.size())).digest();
}

} // namespace

Archive::Archive(const std::string& name, const vtkhdf::Grid& grid, WriteOptions options)
  : options_(std::move(options))
  , destination_(name)
  , grid_(grid)
  , catalog_(grid)
  , continues_(options_.existingFile == ExistingFile::Append)
  , isHeldBack_(options_.replaceOnClose && !continues_ && destination_.exists())
{
  load();
  requireUnchanged();
  firstPosition_ = hasSteps() ? std::floor(catalog_.times().back()) + 1 : 0;
}

void Archive::fail(const std::string& cause) const
{
  throw Error(destination_.name(), "", cause);
}

void Archive::warn(const std::string& cause)
{
  const std::string message = destination_.name() + ": " + cause;
  if (!warnings_.insert(message).second)
  {
    return;
  }
  if (options_.warn)
  {
    options_.warn(message);
    return;
  }
  std::cerr << "SimHDF warning: " << message << '\n';
}

void Archive::requireAppendable(const vtkhdf::Contents& contents) const
{
  if (contents.format != vtkhdf::formatVersion)
  {
    fail(contents.format == 0 ? "was not written by SimHDF, so no step can be added to it"
                              : text("has version ", contents.format, " of SimHDF's format, but ",
                                  "this writer adds only to version ", vtkhdf::formatVersion));
  }
  if (contents.grid.extent != grid_.extent)
  {
    fail(text("holds the grid ", toString(contents.grid.extent), ", so a step of the grid ",
      toString(grid_.extent), " cannot be added to it"));
  }
  const std::vector<double>& times = contents.times;
  if (std::adjacent_find(times.begin(), times.end(), std::greater_equal<>()) != times.end())
  {
    fail("has times that do not increase, so no step can be added to it");
  }
  for (const Array& array : contents.arrays)
  {
    if (!array.damage.empty())
    {
      throw Error(array.damage);
    }
  }
}

/// The last guard against losing what another program has put under the name.
void Archive::requireUnchanged() const
{
  if (!continues_ && options_.existingFile == ExistingFile::Fail && destination_.exists())
  {
    fail("already exists; choose another name, or set ExistingFile to Replace or Append");
  }
  if (continues_ && destination_.stamp() != stamp_)
  {
    fail("was changed by another program in the middle of a step");
  }
}

void Archive::load()
{
  catalogIsStale_ = true;
  catalog_ = Catalog(grid_);
  stamp_ = destination_.stamp();
  if (destination_.hasDraft() || (continues_ && destination_.exists()))
  {
    const h5::Group file =
      h5::openFile(destination_.hasDraft() ? destination_.draft()->path() : destination_.path());
    vtkhdf::Contents contents = vtkhdf::readContents(file);
    requireAppendable(contents);
    vtkhdf::readDigests(file, contents);
    catalog_ = Catalog(std::move(contents));
  }
  catalogIsStale_ = false;
}

void Archive::prepareStep()
{
  if (catalogIsStale_ || (continues_ && destination_.stamp() != stamp_))
  {
    load();
  }
  if (catalog_.size() == 0)
  {
    Array mesh;
    mesh.name = vtkhdf::meshName;
    mesh.form.location = Location::Mesh;
    catalog_.add(mesh);
  }
  arraysBefore_ = hasSteps() ? catalog_.size() : 0;
}

void Archive::setTime(double time)
{
  if (!std::isfinite(time))
  {
    fail(text("cannot take a step with the time ", time));
  }
  time_ = time;
  recordsTime_ = true;
}

void Archive::setPosition(double position)
{
  if (position < 0 || firstPosition_ >= 0x1p52)
  {
    fail(text("has no place for a step at position ", position, " after time ", firstPosition_));
  }
  setTime(firstPosition_ + position);
  recordsTime_ = *time_ != 0;
}

/// Then nothing of the old file constrains the new one.
bool Archive::replacesOnlyStep() const
{
  return !catalog_.contents().isTemporal && time_ && catalog_.stepAt(*time_);
}

bool Archive::growsWithSteps(Location location) const
{
  return catalog_.contents().isTemporal &&
    (location != Location::Mesh || options_.meshMode != MeshMode::Fixed);
}

Revision& Archive::revision()
{
  if (revision_)
  {
    return *revision_;
  }
  const bool inPlace = catalog_.contents().isTemporal && !isHeldBack_;
  std::shared_ptr<h5::LockedFile> file = inPlace ? destination_.open() : destination_.draft();
  requireUnchanged();
  revision_ = std::make_unique<Revision>(std::move(file));
  if (catalog_.contents().isTemporal)
  {
    return *revision_;
  }

  if (hasSteps())
  {
    predecessor_ = h5::openFile(destination_.path()).group(vtkhdf::rootGroup);
  }
  catalog_.setTemporal(isHeldBack_ || (predecessor_ && !replacesOnlyStep()));
  for (Key key = 0; catalog_.contents().isTemporal && key < arraysBefore_; ++key)
  {
    const Array& array = catalog_[key];
    copyFrom(predecessor_->dataset(array.path()), key, growsWithSteps(array.form.location));
  }
  return *revision_;
}

void Archive::copyFrom(const h5::Dataset& source, Key key, bool canGrow)
{
  Array& array = catalog_[key];
  copyEntry(revision_->change(), source, revision_->successor(), grid_, array,
    array.entries.front(), canGrow);
}

Catalog::Key Archive::keyOf(const Array& given)
{
  const Location location = given.form.location;
  const std::optional<Key> known = catalog_.find(location, given.name);
  const Key key = known ? *known : catalog_.add(given);
  Array& array = catalog_[key];
  if (key >= arraysBefore_ || (tupleTypeOf(array) != tupleTypeOf(given) && replacesOnlyStep()))
  {
    Array renewed = given;
    renewed.storedName = array.storedName;
    renewed.entries.resize(array.entries.size());
    array = std::move(renewed);
  }
  if (tupleTypeOf(array) != tupleTypeOf(given))
  {
    fail(text("holds ", describe(location, given.name), " as ", tupleTypeOf(array),
      ", but this step gives it as ", tupleTypeOf(given)));
  }
  if (array.storedName != array.name)
  {
    warn(text("stores ", describe(location, array.name), " as \"", array.storedName,
      "\"; SimHDF's reader restores its name"));
  }
  return key;
}

std::optional<Entry> Archive::reusable(Key key, const Digest& digest) const
{
  const std::vector<Entry>& entries = catalog_.contents().arrays[key].entries;
  const auto step = time_ ? catalog_.stepAt(*time_) : std::nullopt;
  if (step && entries[*step].digest == digest)
  {
    return entries[*step];
  }
  const bool storesAlways = key == Catalog::mesh && options_.meshMode == MeshMode::Moving;
  return storesAlways || replacesOnlyStep() ? std::nullopt : catalog_.entryWith(key, digest);
}

Placement Archive::place(
  const Array& given, const std::vector<Claim>& claims, const std::optional<Digest>& digest)
{
  const Key key = keyOf(given);
  entries_[key] = digest ? reusable(key, *digest).value_or(Entry()) : Entry();
  const bool staysFixed =
    key == Catalog::mesh && options_.meshMode == MeshMode::Fixed && hasSteps();
  if (staysFixed || !isAbsent(entries_[key]))
  {
    return {};
  }

  Array& array = catalog_[key];
  const Location location = array.form.location;
  std::optional<h5::Dataset> dataset = revision().find(array);
  if (dataset && !array.form.hasSnapshotAxis)
  {
    copyFrom(*dataset, key, true); // A fixed mesh that now moves.
    dataset = revision_->find(array);
  }
  if (!dataset)
  {
    array.form = vtkhdf::Form::standard(location, given.form.components, growsWithSteps(location));
    // A compressed tile has a chunk for each component, and chunks of 1 MiB compress well enough.
    const Index tileBytes = options_.compressionLevel == 0
      ? options_.largestChunk
      : options_.largestChunk / 4 * std::min(array.form.components, 4);
    const Box tile = firstTile(grid_.whole(location), claims,
      tileBytes / (array.form.components * sizeOf(array.type.value())));
    dataset =
      createGridDataset(revision_->successor(), grid_, array, tile, options_.compressionLevel);
  }
  return addSnapshot(*dataset, grid_, array);
}

void Archive::record(const Array& given, const Placement& placement, const Digest& digest)
{
  const Key key = catalog_.find(given.form.location, given.name).value();
  if (placement.isStored)
  {
    entries_[key] = {placement.snapshot, 0, 0, digest};
  }
  else if (key == Catalog::mesh && options_.meshMode == MeshMode::Fixed)
  {
    entries_[key] = leftOut(key);
    if (entries_[key].digest != digest)
    {
      fail(text("has a fixed mesh, but the points at time ", time_.value(),
        " differ from it; set MeshMode to Auto or Moving"));
    }
  }
}

void Archive::putField(const Array& given, Index tuples, const void* values)
{
  if (tuples == 0)
  {
    if (const auto key = catalog_.find(Location::Field, given.name))
    {
      entries_[*key] = Entry();
    }
    return;
  }
  const Key key = keyOf(given);
  Entry entry{0, given.form.components, tuples, digestOfField(given, tuples, values)};
  if (const auto same = reusable(key, entry.digest))
  {
    entries_[key] = *same;
    return;
  }
  Array& array = catalog_[key];
  std::optional<h5::Dataset> dataset = revision().find(array);
  if (!dataset)
  {
    dataset =
      createFieldDataset(revision_->successor(), array, entry, growsWithSteps(Location::Field));
  }
  entry.offset = addFieldValues(*dataset, array, entry, values);
  entries_[key] = entry;
}

Entry Archive::leftOut(Key key)
{
  if (!hasSteps() || (options_.leftOutIsAbsent && key != Catalog::mesh))
  {
    return {};
  }
  return catalog_[key].entries[catalog_.stepBefore(previousTime_.value_or(time_.value()))];
}

void Archive::addBlankSnapshots(std::size_t step)
{
  for (Key key = 0; key < catalog_.size(); ++key)
  {
    Array& array = catalog_[key];
    const bool isNewAndLate = key >= arraysBefore_ && array.entries.size() > 1;
    if (array.form.location == Location::Field || !(isNewAndLate || isAbsent(array.entries[step])))
    {
      continue;
    }
    if (const std::optional<Entry> blank = catalog_.entryWith(key, Digest{}))
    {
      array.entries[step] = *blank;
    }
    else
    {
      catalog_.setBlankSnapshot(
        key, addSnapshot(revision_->find(array).value(), grid_, array).snapshot);
    }
    if (!isFloat(array.type.value()) && array.name != "vtkGhostType")
    {
      warn(describe(array.form.location, array.name) + " reads as 0 in the steps that lack it");
    }
  }
}

/// Gives the file's only step the static layout, the one that VTK's reader takes for it.
void Archive::finishStatic()
{
  const bool wasTemporal = catalog_.contents().isTemporal;
  for (Key key = 0; key < catalog_.size(); ++key)
  {
    const Array& array = catalog_[key];
    const std::optional<h5::Dataset> dataset = revision_->find(array);
    if (!isAbsent(array.entries.front()) && (wasTemporal || !dataset))
    {
      copyFrom(dataset ? *dataset : predecessor_.value().dataset(array.path()), key, false);
    }
  }
  catalog_.setTemporal(false);
  catalog_.compact();
  revision_->finishByReplacing(catalog_.contents(), recordsTime_);
}

void Archive::writeStep(double time, const std::vector<Entry>& entries)
{
  revision();
  const bool isLast = !hasSteps() || time > catalog_.times().back();
  const std::size_t step = catalog_.setStep(time, entries);
  if (!catalog_.contents().isTemporal)
  {
    finishStatic();
  }
  else
  {
    addBlankSnapshots(step);
    if (isLast && !revision_->hasSuccessor())
    {
      revision_->finishByAppending(catalog_.contents());
    }
    else
    {
      revision_->finishByReplacing(catalog_.contents(), true);
    }
  }
  revision_.reset();
  predecessor_.reset();
  if (!isHeldBack_)
  {
    publish();
  }
}

void Archive::endStep()
{
  const double time = time_.value();
  const std::optional<std::size_t> replaced = catalog_.stepAt(time);
  std::vector<Entry> entries;
  bool changes = !replaced;
  for (Key key = 0; key < catalog_.size(); ++key)
  {
    const auto given = entries_.find(key);
    entries.push_back(given != entries_.end() ? given->second : leftOut(key));
    changes = changes || entries[key].digest != catalog_[key].entries[*replaced].digest;
  }

  if (changes)
  {
    writeStep(time, entries);
  }
  else if (revision_)
  {
    abandonStep(); // Values that came in several calls have turned out to be the old ones.
  }
  if (changes && replaced)
  {
    warn("already had a step at a time that was written again; the later values are kept");
  }
  previousTime_ = time;
  time_.reset();
  entries_.clear();
}

void Archive::publish()
{
  if (destination_.hasDraft())
  {
    if (catalog_.contents().isTemporal && catalog_.times().size() == 1)
    {
      revision_ = std::make_unique<Revision>(destination_.draft());
      finishStatic();
      revision_.reset();
    }
    requireUnchanged();
    destination_.publish();
  }
  continues_ = true;
  isHeldBack_ = false;
  stamp_ = destination_.stamp();
}

void Archive::abandonStep() noexcept
{
  revision_.reset();
  predecessor_.reset();
  if (!isHeldBack_ || !previousTime_)
  {
    destination_.discardDraft();
  }
  catalogIsStale_ = true;
  time_.reset();
  entries_.clear();
}

void Archive::sync() const
{
  if (revision_)
  {
    revision_->change().file().sync();
  }
  if (continues_ && destination_.exists() && (!revision_ || destination_.hasDraft()))
  {
    destination_.sync();
  }
}

void Archive::close()
{
  if (destination_.hasDraft())
  {
    prepareStep();
    publish();
  }
}

} // namespace simhdf::region
