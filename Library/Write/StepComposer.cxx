#include "Library/Write/StepComposer.h"

#include "Library/Vtkhdf/Schema.h"
#include "Library/Write/StockLayout.h"

#include <algorithm>

namespace simhdf::writing
{
using vtkhdf::Array;
using vtkhdf::Block;
using vtkhdf::Entry;
using vtkhdf::Location;

namespace
{

std::string describe(const Block& block, const Array& array)
{
  const std::string name = describe(array.location(), array.name);
  return block.path.empty() ? name : name + " of " + block.describe();
}

std::vector<Index> partSizesOf(const Block& block, std::size_t step, const Array& array)
{
  return vtkhdf::schemaOf(block.type).partSizes(block, step, array);
}

} // namespace

StepComposer::StepComposer(
  OutputFile& file, Definitions& definitions, Timeline& timeline, const StepStore& store)
  : file_(file)
  , index_(file.index())
  , definitions_(definitions)
  , timeline_(timeline)
  , store_(store)
{
}

std::vector<Values> StepComposer::keptValues(std::size_t block) const
{
  const Block& stored = index_.block(block);
  const std::optional<std::size_t> step = timeline_.previousStepWith(block);
  std::vector<Values> kept(stored.arrays.size());
  for (std::size_t i = 0; step && i < kept.size(); ++i)
  {
    const Array& array = stored.arrays[i];
    if (!array.entries[*step].isAbsent() &&
      (array.location() == Location::Mesh || !file_.settings().leftOutIsAbsent))
    {
      kept[i] = {array.entries[*step], partSizesOf(stored, *step, array)};
    }
  }
  return kept;
}

/// An array that has changed its type has several datasets, of which a step has one.
void StepComposer::setValues(std::vector<Values>& ofBlock, Key key, const Values& values) const
{
  for (const Key other : index_.find(key.block, index_[key].location(), index_[key].name))
  {
    ofBlock[other.array] = other.array == key.array ? values : Values();
  }
}

std::vector<StepComposer::BlockStep> StepComposer::collectStep()
{
  std::set<std::size_t> given;
  for (const std::size_t block : included_)
  {
    given.insert(definitions_.positionOf(block));
  }
  for (const auto& [id, placed] : store_.placed())
  {
    if (!placed.isStatic)
    {
      given.insert(placed.key.block);
    }
  }
  const std::optional<std::size_t> previous = timeline_.previousStep();
  std::vector<BlockStep> blocks(index_.contents().blocks.size());
  for (std::size_t block = 0; block < blocks.size(); ++block)
  {
    const bool isKept =
      previous && index_.block(block).presence[*previous] != 0 && !file_.settings().leftOutIsAbsent;
    if (!index_.contents().isComposite || isKept || given.count(block) > 0)
    {
      blocks[block] = keptValues(block);
    }
  }

  for (const auto& [id, array] : staticArrays_)
  {
    const std::optional<std::size_t> block = definitions_.find(id.block);
    if (!block || !blocks[*block] || store_.placed().count(id) > 0)
    {
      continue;
    }
    const std::vector<Key> keys = index_.find(*block, id.location, id.name);
    const auto key = std::find_if(keys.begin(), keys.end(),
      [this, &type = array.tupleType](Key other) { return index_[other].tupleType() == type; });
    const auto entry =
      key == keys.end() ? std::nullopt : index_.entryWith(*key, array.values.entry.digest);
    if (!entry)
    {
      file_.fail(describe(id.location, id.name) +
        " is static, but every step that had it has been replaced");
    }
    setValues(*blocks[*block], *key, {*entry, array.values.partSizes});
  }
  for (const auto& [id, placed] : store_.placed())
  {
    if (BlockStep& ofBlock = blocks[placed.key.block])
    {
      setValues(*ofBlock, placed.key, placed.values);
    }
  }
  return blocks;
}

void StepComposer::requireFit(Key key, const Values& values, std::size_t step) const
{
  const Block& block = index_.block(key.block);
  const Array& array = index_[key];
  const std::vector<Index> needed = partSizesOf(block, step, array);
  const std::vector<Index>& has = values.partSizes;
  if (has == needed)
  {
    return;
  }
  const auto [ours, theirs] = std::mismatch(has.begin(), has.end(), needed.begin(), needed.end());
  const bool isGiven = std::any_of(store_.placed().begin(), store_.placed().end(),
    [&](const auto& placed) { return !(placed.second.key < key) && !(key < placed.second.key); });
  file_.fail(text(describe(block, array), " has ", ours == has.end() ? 0 : *ours,
    " tuples for part ", ours - has.begin(), ", but the mesh at time ", index_.times()[step],
    " has ", theirs == needed.end() ? 0 : *theirs,
    array.location() == Location::Cell ? " cells" : " points", " there",
    isGiven ? "" : "; it must be given again whenever the counts change"));
}

void StepComposer::setStep(std::size_t step, std::size_t block, const BlockStep& values)
{
  Block& stored = index_.block(block);
  if (!values && stored.presence[step] == 0)
  {
    return;
  }
  stored.presence[step] = values ? 1 : 0;
  for (const Key key : index_.keysOf(block))
  {
    const Entry entry = values ? (*values)[key.array].entry : Entry();
    // An entry that stays absent keeps the blank values that it points at.
    if (!entry.isAbsent() || !index_[key].entries[step].isAbsent())
    {
      index_[key].entries[step] = entry;
    }
  }
  if (!values)
  {
    return;
  }
  const vtkhdf::Schema& schema = vtkhdf::schemaOf(stored.type);
  for (const std::string& name : schema.meshNames())
  {
    const Array* mesh = stored.findMesh(name);
    if (mesh == nullptr || mesh->entries[step].isAbsent())
    {
      file_.fail(text("a step ends before any mesh is given, or all of it: ", stored.describe(),
        " has no ", name));
    }
  }
  for (const Key key : index_.keysOf(block))
  {
    Array& array = index_[key];
    const Values& ofArray = (*values)[key.array];
    const bool isFromOtherJob = array.location() != Location::Mesh &&
      ownArrays_.count({stored.storedName, array.path()}) == 0;
    if (isFromOtherJob && ofArray.partSizes != partSizesOf(stored, step, array) &&
      !ofArray.entry.isAbsent())
    {
      array.entries[step] = Entry(); // It is for that job's parts, and this job does not write it.
    }
    else if (!ofArray.entry.isAbsent())
    {
      requireFit(key, ofArray, step);
    }
  }
  if (schema.noteStep(stored, step))
  {
    file_.commit().restructure();
  }
}

std::map<ArrayId, StepComposer::StaticArray> StepComposer::newStaticArrays() const
{
  std::map<ArrayId, StaticArray> arrays;
  for (const auto& [id, placed] : store_.placed())
  {
    if (placed.isStatic && !placed.values.entry.isAbsent())
    {
      arrays[id] = {index_[placed.key].tupleType(), placed.values};
    }
  }
  return arrays;
}

void StepComposer::rememberNewStaticArrays(std::map<ArrayId, StaticArray> arrays)
{
  arrays.merge(staticArrays_);
  staticArrays_ = std::move(arrays);
}

/// Gives the first step that this changes, or the number of steps if there is none.
std::size_t StepComposer::spreadNewStaticArrays(std::optional<std::size_t> newStep)
{
  std::size_t firstChanged = index_.times().size();
  for (const auto& [id, placed] : store_.placed())
  {
    if (!placed.isStatic)
    {
      continue;
    }
    const Block& block = index_.block(placed.key.block);
    bool isUsed = newStep && block.presence[*newStep] != 0;
    for (const std::size_t step : file_.ownSteps())
    {
      if (block.presence[step] == 0)
      {
        continue;
      }
      isUsed = true;
      requireFit(placed.key, placed.values, step);
      for (const Key key : index_.find(placed.key.block, id.location, id.name))
      {
        index_[key].entries[step] = key.array == placed.key.array ? placed.values.entry : Entry();
      }
      firstChanged = std::min(firstChanged, step);
    }
    if (!isUsed)
    {
      file_.fail(
        describe(block, index_[placed.key]) + " is static, but no step has that block yet");
    }
  }
  return firstChanged;
}

void StepComposer::endStep()
{
  const std::vector<BlockStep> blocks = collectStep();
  if (blocks.empty() && !index_.contents().isComposite)
  {
    file_.fail("a step ends before any mesh is given");
  }
  bool storesStaticArray = false;
  for (const auto& [id, placed] : store_.placed())
  {
    ownArrays_.insert({index_.block(placed.key.block).storedName, index_[placed.key].path()});
    storesStaticArray = storesStaticArray || (placed.isStatic && placed.isStored);
  }

  const double time = timeline_.time().value();
  const std::optional<std::size_t> replaced = timeline_.replacedStep();
  const std::size_t kept = replaced ? *replaced + 1 : timeline_.stepsBefore();
  const bool drops = timeline_.isRestarting() && kept < index_.times().size();
  if (drops)
  {
    file_.commit().restructure();
    index_.dropStepsFrom(kept);
  }
  const std::size_t step = replaced ? *replaced : index_.insertStep(time);
  const double storedTime = index_.times()[step];
  for (std::size_t block = 0; block < blocks.size(); ++block)
  {
    setStep(step, block, blocks[block]);
  }
  const std::size_t firstSpread = spreadNewStaticArrays(step);
  const bool spreads = firstSpread < index_.times().size();
  const bool differs = timeline_.replacedHash() != index_.hashOfStep(step);
  std::map<ArrayId, StaticArray> statics = newStaticArrays();

  if (differs || drops || spreads || storesStaticArray)
  {
    const std::size_t firstChanged = std::min(step, firstSpread);
    const std::size_t end = spreads ? index_.times().size() : step + 1;
    arrangeForStockReader(file_, {static_cast<Index>(firstChanged), static_cast<Index>(end)});
    file_.finish(firstChanged, timeline_.recordsTime(), storedTime);
  }
  else
  {
    file_.finishUnchanged(storedTime);
  }
  if (differs && replaced && !timeline_.isRestarting())
  {
    file_.warn("already had a step at a time that was written again; the later values are kept");
  }
  rememberNewStaticArrays(std::move(statics));
  included_.clear();
  lastRecordsTime_ = timeline_.recordsTime();
  timeline_.finishStep(storedTime);
}

void StepComposer::endStaticArrays()
{
  const std::size_t firstChanged = spreadNewStaticArrays(std::nullopt);
  std::map<ArrayId, StaticArray> statics = newStaticArrays();
  if (firstChanged < index_.times().size())
  {
    for (const auto& [id, placed] : store_.placed())
    {
      ownArrays_.insert({index_.block(placed.key.block).storedName, index_[placed.key].path()});
    }
    arrangeForStockReader(
      file_, {static_cast<Index>(firstChanged), static_cast<Index>(index_.times().size())});
    file_.finish(firstChanged, lastRecordsTime_, std::nullopt);
  }
  rememberNewStaticArrays(std::move(statics));
}

} // namespace simhdf::writing
