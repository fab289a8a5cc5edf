#include "Library/Write/OutputFile.h"

#include "Library/Hdf5/TextReading.h"

#include <algorithm>
#include <iostream>

namespace simhdf::writing
{
using vtkhdf::Array;
using vtkhdf::Block;
using vtkhdf::Entry;

namespace
{

/// A file's steps wait for the disk once it is this old. Linux writes out the earlier ones within
/// 35 s by itself, so a crash of the machine cannot cost a step that is a minute old.
constexpr std::chrono::seconds ageWorthKeeping{25};

/// Throws if HDF5 cannot reach the last snapshot of some array.
void reachLastSnapshots(const h5::Transaction& file, const vtkhdf::Contents& contents)
{
  for (const Block& block : contents.blocks)
  {
    for (const Array& array : block.arrays)
    {
      const Entry& last = *std::max_element(array.entries.begin(), array.entries.end(),
        [](const Entry& a, const Entry& b)
        { return std::pair(!a.isAbsent(), a.offset) < std::pair(!b.isAbsent(), b.offset); });
      const h5::Dataset dataset = file.root().group(vtkhdf::rootGroup).dataset(block.pathOf(array));
      const Slab slab = array.layout == vtkhdf::Layout::Boxes
        ? block.grid.slabOf(array.form, block.grid.whole(array.location()), last.offset)
        : rowsOf(dataset.shape(), {last.offset, last.offset + last.tuples});
      const Shape chunk = h5::chunkingOf(dataset).chunk;
      for (const Slab& cell : chunk.empty() ? std::vector<Slab>() : latticeCells(slab, chunk))
      {
        file.locateChunk(dataset, cell);
      }
      if (!array.type)
      {
        h5::readTexts(dataset, slab);
      }
    }
  }
}

} // namespace

OutputFile::OutputFile(const std::string& name, const Settings& settings)
  : settings_(settings)
  , path_(name)
  , continues_(settings.continuesFile())
  , isHeldBack_(settings.replaceOnClose && !continues_ && path_.exists())
{
  load();
  requireUnchanged();
  if (index_.times().empty())
  {
    path_.requireCreatable();
  }
}

void OutputFile::fail(const std::string& cause) const
{
  throw Error(path_.name(), "", cause);
}

void OutputFile::warn(const std::string& cause)
{
  const std::string message = path_.name() + ": " + cause;
  if (!warnings_.insert(message).second)
  {
    return;
  }
  if (settings_.warn)
  {
    settings_.warn(message);
    return;
  }
  std::cerr << "SimHDF warning: " << message << '\n';
}

void OutputFile::requireAppendable(const vtkhdf::Contents& contents) const
{
  if (contents.format != vtkhdf::formatVersion)
  {
    fail(contents.format == 0 ? "was not written by SimHDF, so no step can be added to it"
                              : text("has version ", contents.format, " of SimHDF's format, but ",
                                  "this writer adds only to version ", vtkhdf::formatVersion));
  }
  const std::vector<double>& times = contents.times;
  if (std::adjacent_find(times.begin(), times.end(), std::greater_equal<>()) != times.end())
  {
    fail("has times that do not increase, so no step can be added to it");
  }
  for (const Block& block : contents.blocks)
  {
    for (const Array& array : block.arrays)
    {
      if (!array.damage.empty())
      {
        throw Error(array.damage);
      }
    }
  }
}

/// Later steps take their mesh, and all else that they leave out, from these.
void OutputFile::requireOwnSteps() const
{
  for (const auto& [time, hash] : ownSteps_)
  {
    const std::optional<std::size_t> step = index_.stepAt(time);
    if (!step || index_.times()[*step] != time || index_.hashOfStep(*step) != hash)
    {
      fail(index_.times().empty()
          ? "was moved or deleted by another program, with the steps written so far"
          : text("was replaced or changed by another program: it no longer has the step that was ",
              "written at time ", time));
    }
  }
}

/// The last guard against losing what another program has put under the name.
void OutputFile::requireUnchanged() const
{
  if (!continues_ && settings_.existingFile == ExistingFile::Fail && path_.exists())
  {
    fail("already exists; choose another name, or set ExistingFile to Replace, Append or Restart");
  }
  if (continues_ && path_.stamp() != stamp_)
  {
    fail("was changed by another program in the middle of a step");
  }
}

void OutputFile::load()
{
  indexIsStale_ = true;
  index_ = StepIndex();
  spareSteps_.reset();
  stamp_ = path_.stamp();
  if (path_.hasDraft() || (continues_ && stamp_.size > 0))
  {
    const std::shared_ptr<h5::LockedFile> locked = path_.hasDraft() ? path_.draft() : path_.open();
    if (h5::hasNewerFormat(*locked))
    {
      requireAppendable(vtkhdf::readContents(h5::openFile(path_.name())));
      fail("is in a newer HDF5 format than SimHDF writes, as after h5repack -L, so no step can be "
           "added to it safely");
    }
    // Not through h5::openFile: HDF5 would share the stale view of any handle in this process.
    const h5::Transaction file(locked);
    stamp_ = file.file().stamp();
    vtkhdf::Contents contents = vtkhdf::readContents(file.root());
    requireAppendable(contents);
    try
    {
      if (stamp_.size > file.end())
      {
        reachLastSnapshots(file, contents);
      }
    }
    catch (const Error&)
    {
      fail("has values past the end that HDF5 has on record, so no step can be added to it; "
           "another program had it open for writing while steps were added");
    }
    index_ = StepIndex(std::move(contents));
  }
  requireOwnSteps();
  isDurable_ = isDurable_ || index_.times().size() > ownSteps_.size();
  indexIsStale_ = false;
}

void OutputFile::refresh(const std::function<void()>& check)
{
  if (indexIsStale_ || (continues_ && path_.stamp() != stamp_))
  {
    load();
    check();
  }
}

std::vector<std::size_t> OutputFile::ownSteps() const
{
  std::vector<std::size_t> steps;
  for (const auto& [time, hash] : ownSteps_)
  {
    steps.push_back(index_.stepAt(time).value());
  }
  return steps;
}

StepCommit& OutputFile::commit()
{
  if (commit_)
  {
    return *commit_;
  }
  requireUnchanged();
  std::shared_ptr<h5::LockedFile> file =
    continues_ && stamp_.size > 0 ? path_.open() : path_.draft();
  requireUnchanged();
  commit_ = std::make_unique<StepCommit>(std::move(file));
  commit_->change().begin();
  needsSync();
  return *commit_;
}

void OutputFile::requireUndisturbed() const
{
  if (commit_)
  {
    commit_->change().requireUndisturbed();
  }
}

std::string OutputFile::currentPath() const
{
  return path_.hasDraft() ? path_.draftPath() : path_.path();
}

bool OutputFile::needsSync()
{
  isDurable_ = isDurable_ ||
    (firstFinish_ && std::chrono::steady_clock::now() - *firstFinish_ >= ageWorthKeeping);
  if (path_.hasDraft())
  {
    // Nothing of a draft is worth keeping until it is to replace a file.
    return !continues_ && path_.exists();
  }
  if (commit_ && isDurable_)
  {
    commit_->change().makeDurable();
  }
  return isDurable_;
}

void OutputFile::finish(std::size_t firstChanged, bool recordsTime, std::optional<double> time)
{
  commit().finish(index_.contents(), firstChanged, recordsTime, spareSteps_);
  stamp_ = path_.hasDraft() ? stamp_ : commit_->change().file().stamp();
  commit_.reset();
  if (!isHeldBack_)
  {
    publish();
  }
  if (time)
  {
    ownSteps_[*time] = 0;
  }
  // A static array can have changed any of these.
  for (auto own = ownSteps_.lower_bound(index_.times()[firstChanged]); own != ownSteps_.end();
       ++own)
  {
    own->second = index_.hashOfStep(index_.stepAt(own->first).value());
  }
}

void OutputFile::finishUnchanged(double time)
{
  const std::uint64_t hash = index_.hashOfStep(index_.stepAt(time).value());
  if (commit_)
  {
    commit_->change().requireUndisturbed();
    abandon();
  }
  else
  {
    requireUnchanged();
  }
  ownSteps_[time] = hash;
}

void OutputFile::publish()
{
  if (path_.hasDraft())
  {
    requireUnchanged();
    const bool replaces = path_.exists();
    stamp_ = path_.publish();
    continues_ = true;
    isHeldBack_ = false;
    // What has taken the place of a file is worth as much as that was.
    if (isDurable_ || replaces)
    {
      sync();
    }
  }
  firstFinish_ = firstFinish_.value_or(std::chrono::steady_clock::now());
}

void OutputFile::abandon() noexcept
{
  commit_.reset();
  if (!isHeldBack_ || ownSteps_.empty())
  {
    path_.discardDraft();
  }
  indexIsStale_ = true;
}

void OutputFile::sync()
{
  isDurable_ = true;
  if (continues_ && path_.exists())
  {
    path_.sync();
  }
}

void OutputFile::close()
{
  if (path_.hasDraft())
  {
    publish();
  }
}

} // namespace simhdf::writing
