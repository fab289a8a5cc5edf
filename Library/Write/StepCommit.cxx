#include "Library/Write/StepCommit.h"

#include "Library/Vtkhdf/Assembly.h"
#include "Library/Vtkhdf/Schema.h"
#include "Library/Vtkhdf/StepWriting.h"

#include <algorithm>

namespace simhdf::writing
{
namespace attribute = vtkhdf::attribute;
using vtkhdf::Array;
using vtkhdf::Block;
using vtkhdf::Contents;

namespace
{

constexpr const char* spareGroup = "SimHDFSpare";

void declare(const h5::Group& group, const std::string& type, const std::array<int, 2>& version)
{
  h5::setAttribute(group, attribute::type, type);
  h5::setAttribute(group, attribute::version, ValueType::Int32, {2}, version.data());
}

/// Whether two trees have the same groups, and in them the same datasets, apart from the tables.
bool sharesAllDatasets(const h5::Group& a, const h5::Group& b, int depth)
{
  const auto isShared = [&](const std::string& name)
  {
    const h5::Kind kind = a.kindOf(name);
    if (kind != b.kindOf(name))
    {
      return false;
    }
    if (kind == h5::Kind::Dataset)
    {
      const h5::Dataset ofA = a.dataset(name);
      const h5::Dataset ofB = b.dataset(name);
      return ofA.identity() == ofB.identity() || ofA.size() + ofB.size() == 0;
    }
    return kind == h5::Kind::Group &&
      (name == vtkhdf::stepsGroup || name == vtkhdf::assemblyGroup ||
        (depth > 0 && sharesAllDatasets(a.group(name), b.group(name), depth - 1)));
  };
  const std::vector<std::string> names = a.memberNames();
  return names == b.memberNames() && std::all_of(names.begin(), names.end(), isShared);
}

h5::Group stepsIn(const h5::Group& group)
{
  return group.has(vtkhdf::stepsGroup) ? group.group(vtkhdf::stepsGroup)
                                       : h5::createGroup(group, vtkhdf::stepsGroup);
}

void writeSteps(const h5::Group& tree, const Contents& contents, std::size_t firstStep)
{
  // Without times at the root of a composite too, VTK 9.7 gives the first step for every time.
  vtkhdf::writeTimes(stepsIn(tree), contents.times, firstStep);
  if (contents.isComposite)
  {
    vtkhdf::skipAnnouncedFieldArrays(tree, static_cast<Index>(contents.times.size()));
  }
  for (const Block& block : contents.blocks)
  {
    const h5::Group steps = stepsIn(contents.isComposite ? tree.group(block.storedName) : tree);
    if (contents.isComposite)
    {
      vtkhdf::writeTimes(steps, contents.times, firstStep);
    }
    vtkhdf::writeTables(steps, block, firstStep);
  }
}

} // namespace

StepCommit::StepCommit(std::shared_ptr<h5::LockedFile> file)
  : change_(std::move(file))
  , current_(change_.root().findGroup(vtkhdf::rootGroup))
  , isRestructured_(!current_)
{
}

const h5::Dataset* StepCommit::find(const std::string& path)
{
  const auto [position, isNew] = datasets_.try_emplace(path);
  if (isNew && current_ && current_->has(path))
  {
    position->second.emplace(current_->dataset(path));
  }
  return position->second ? &*position->second : nullptr;
}

const h5::Dataset& StepCommit::create(
  const Block& block, const Array& array, const Shape& shape, const h5::Chunking& chunking)
{
  const std::string path = block.pathOf(array);
  const h5::Dataset& dataset = datasets_[path].emplace(h5::createUnlinkedDataset(
    change_.root(), text(vtkhdf::rootGroup, '/', path), array.type, shape, chunking));
  if (array.name != array.storedName)
  {
    h5::setAttribute(dataset, attribute::name, array.name);
  }
  if (!array.label.empty())
  {
    h5::setAttribute(dataset, attribute::label, array.label);
  }
  if (!array.componentNames.empty())
  {
    h5::setAttribute(dataset, attribute::componentNames, array.componentNames);
  }
  if (!array.roles.empty())
  {
    h5::setAttribute(dataset, attribute::role, array.roles.front());
  }
  if (array.roles.size() > 1)
  {
    h5::setAttribute(dataset, attribute::roles, array.roles);
  }
  created_.insert(path);
  restructure();
  return dataset;
}

void StepCommit::forget(const std::string& path)
{
  datasets_[path].reset();
}

bool StepCommit::isInLoneStep(const std::string& path) const
{
  return current_ && created_.count(path) == 0 && !current_->has(vtkhdf::stepsGroup);
}

void StepCommit::append(const Contents& contents)
{
  const h5::Group steps = current_.value().group(vtkhdf::stepsGroup);
  const std::size_t step = contents.times.size() - 1;
  vtkhdf::writeTables(steps, contents.blocks.front(), step);
  change_.commit();
  vtkhdf::writeTimes(steps, contents.times, step);
  change_.finish();
}

std::optional<h5::Group> StepCommit::takeSpare(bool isKnown)
{
  std::optional<h5::Group> spare = change_.root().findGroup(spareGroup);
  if (!spare)
  {
    return std::nullopt;
  }
  h5::unlink(change_.root(), spareGroup);
  // Another program may have changed /VTKHDF and not the spare.
  if (isRestructured_ || !(isKnown || sharesAllDatasets(current_.value(), *spare, 2)))
  {
    return std::nullopt;
  }
  // A kill must not leave a half-rewritten spare for the next writer to find.
  change_.commit();
  return spare;
}

void StepCommit::fillBlockGroup(const h5::Group& group, const Block& block, bool isTemporal)
{
  const vtkhdf::Schema& schema = vtkhdf::schemaOf(block.type);
  declare(group, schema.name(), schema.version(block, isTemporal));
  schema.describe(group, block);
  for (const Array& array : block.arrays)
  {
    const h5::Dataset& dataset = *find(block.pathOf(array));
    h5::link(dataset, group, array.path());
    if (!isTemporal && schema.keepsDigest(array))
    {
      h5::setAttribute(
        dataset, attribute::digest, ValueType::Int64, {2}, array.entries.front().digest.data());
    }
  }
}

h5::Group StepCommit::buildTree(const Contents& contents, bool recordsTime)
{
  h5::Group tree = h5::createUnlinkedGroup(change_.root(), vtkhdf::rootGroup,
    contents.isComposite ? h5::Listing::AsCreated : h5::Listing::ByName);
  h5::setAttribute(tree, attribute::format, ValueType::Int32, {}, &vtkhdf::formatVersion);
  if (!contents.isTemporal && recordsTime)
  {
    h5::setAttribute(tree, attribute::time, ValueType::Float64, {}, contents.times.data());
  }
  if (!contents.isComposite)
  {
    fillBlockGroup(tree, contents.blocks.front(), contents.isTemporal);
    return tree;
  }
  declare(tree, vtkhdf::multiBlockType, {2, 1});
  for (const Block& block : contents.blocks)
  {
    const h5::Group group = h5::createGroup(tree, block.storedName);
    h5::setAttribute(group, attribute::blockPath, block.path);
    fillBlockGroup(group, block, contents.isTemporal);
  }
  vtkhdf::writeAssembly(tree, contents.blocks);
  vtkhdf::announceFieldArrays(tree, contents.blocks);
  return tree;
}

void StepCommit::finish(const Contents& contents, std::size_t firstChanged, bool recordsTime,
  std::optional<std::size_t>& spareSteps)
{
  isRestructured_ = isRestructured_ || !contents.isTemporal;
  // The blocks of a composite each have their NSteps, which no one write can raise together.
  if (!isRestructured_ && !contents.isComposite && firstChanged + 1 == contents.times.size() &&
    current_->group(vtkhdf::stepsGroup).attribute(attribute::stepCount).integer() ==
      static_cast<Index>(firstChanged))
  {
    append(contents);
    return;
  }

  const std::optional<h5::Group> spare = takeSpare(spareSteps.has_value());
  const h5::Group tree = spare ? *spare : buildTree(contents, recordsTime);
  if (contents.isTemporal)
  {
    if (!spare)
    {
      change_.startPage(); // One write can then raise NSteps and lengthen the table of times.
    }
    writeSteps(tree, contents, spare ? std::min(spareSteps.value_or(0), firstChanged) : 0);
  }
  const h5::Group& file = change_.root();
  if (current_)
  {
    change_.commit();
    if (!isRestructured_)
    {
      h5::link(*current_, file, spareGroup);
    }
    h5::unlink(file, vtkhdf::rootGroup);
  }
  h5::link(tree, file, vtkhdf::rootGroup);
  change_.finish();
  spareSteps = isRestructured_ ? std::nullopt : std::optional(firstChanged);
}

} // namespace simhdf::writing
