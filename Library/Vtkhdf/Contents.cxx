#include "Library/Vtkhdf/Contents.h"

#include "Library/Vtkhdf/Assembly.h"
#include "Library/Vtkhdf/Schema.h"

#include <algorithm>
#include <cmath>

namespace simhdf::vtkhdf
{
namespace
{

std::vector<std::string> textsOf(const h5::Dataset& dataset, const char* name)
{
  const auto found = dataset.findAttribute(name);
  return found ? found->texts() : std::vector<std::string>();
}

void readArray(Array& array, const Block& block, const StepTables& steps)
{
  const h5::Dataset dataset = steps.block().dataset(array.path());
  if (const auto name = dataset.findAttribute(attribute::name))
  {
    array.name = name->text();
  }
  if (const auto label = dataset.findAttribute(attribute::label); label && label->isText())
  {
    array.label = label->text();
  }
  array.roles =
    textsOf(dataset, dataset.hasAttribute(attribute::roles) ? attribute::roles : attribute::role);
  array.componentNames = textsOf(dataset, attribute::componentNames);
  steps.readDigests(array, dataset);
  if (array.location() == Location::Field)
  {
    steps.readFieldEntries(array, dataset);
    return;
  }
  schemaOf(block.type).readEntries(array, dataset, block, steps);
  if (static_cast<int>(array.componentNames.size()) != array.form.components)
  {
    array.componentNames.clear();
  }
}

void readBlock(Block& block, const StepTables& steps)
{
  const h5::Group& group = steps.block();
  const std::string type = group.attribute(attribute::type).text();
  const std::optional<DataType> known = dataTypeNamed(type);
  if (!known)
  {
    group.fail(text("has the Type \"", type, "\", which is left to ParaView's own reader"));
  }
  block.type = *known;
  block.presence.assign(steps.count(), 1);
  if (steps.isOurs() && steps.exist() && !block.path.empty())
  {
    const std::vector<Index> flags = steps.column(presenceTable);
    std::transform(
      flags.begin(), flags.end(), block.presence.begin(), [](Index flag) { return flag != 0; });
  }
  schemaOf(block.type).readMesh(block, steps);

  for (const Location location : dataLocations)
  {
    const auto arrays = group.findGroup(groupName(location));
    for (const std::string& name : arrays ? arrays->memberNames() : std::vector<std::string>())
    {
      Array array = steps.newArray(location, name);
      try
      {
        readArray(array, block, steps);
      }
      catch (const Error& error)
      {
        array.damage = error.what();
      }
      block.arrays.push_back(std::move(array));
    }
  }
}

/// The blocks of a composite that have steps must all have the same.
void readTimes(Contents& contents, const h5::Group& root, const std::vector<h5::Group>& groups)
{
  std::optional<std::vector<double>> declared;
  std::size_t finished = 0;
  for (const h5::Group& group : groups)
  {
    const auto steps = group.findGroup(stepsGroup);
    if (!steps)
    {
      continue;
    }
    const std::vector<double> times = readStepTimes(*steps);
    const std::size_t own =
      contents.format == 0 ? finishedSteps(*steps, times.size()) : times.size();
    finished = declared ? std::min(finished, own) : own;
    if (declared && times != declared)
    {
      steps->fail("has other times than the blocks before it");
    }
    declared = times;
  }
  contents.isTemporal = declared.has_value();
  if (declared)
  {
    contents.hasUnfinishedStep = finished < declared->size();
    contents.times.assign(declared->begin(), declared->begin() + finished);
  }
  else if (const auto time = root.findAttribute(attribute::time))
  {
    contents.times = {time->number()};
  }
  for (const double time : contents.times)
  {
    if (!std::isfinite(time))
    {
      root.findGroup(stepsGroup)
        .value_or(root)
        .fail(text("has the time ", time, ", which is not finite"));
    }
  }
}

} // namespace

std::string Array::tupleType() const
{
  const std::string value = type ? nameOf(*type) : "text";
  return location() == Location::Field ? value : text(form.components, " x ", value);
}

const Array* Block::findMesh(const std::string& name) const
{
  const auto found = std::find_if(arrays.begin(), arrays.end(),
    [&](const Array& array) { return array.location() == Location::Mesh && array.name == name; });
  return found == arrays.end() ? nullptr : &*found;
}

std::string Block::pathOf(const Array& array) const
{
  return storedName.empty() ? array.path() : storedName + '/' + array.path();
}

std::string Block::fullName() const
{
  std::string joined;
  for (const std::string& name : path)
  {
    joined += (joined.empty() ? "" : "/") + name;
  }
  return joined;
}

std::string Block::describe() const
{
  return path.empty() ? "the dataset" : "the block \"" + fullName() + '"';
}

std::string typeOf(const h5::Group& file)
{
  const auto root = file.groupIfAny(rootGroup);
  const auto type = root ? root->findAttribute(attribute::type) : std::nullopt;
  return type && type->isText() && type->size() == 1 ? type->text() : "";
}

Contents readContents(const h5::Group& file)
{
  const h5::Group root = file.group(rootGroup);
  const std::string type = root.attribute(attribute::type).text();
  const auto format = root.findAttribute(attribute::format);
  Contents contents;
  contents.format = format ? format->integer() : 0;
  contents.isComposite = type == multiBlockType || type == collectionType;
  contents.blocks = contents.isComposite ? readAssembly(root) : std::vector<Block>(1);

  std::vector<h5::Group> groups;
  for (const Block& block : contents.blocks)
  {
    groups.push_back(contents.isComposite ? root.group(block.storedName) : root);
  }
  if (contents.isComposite)
  {
    groups.push_back(root);
  }
  readTimes(contents, root, groups);
  for (std::size_t i = 0; i < contents.blocks.size(); ++i)
  {
    const bool isOurs = contents.format != 0;
    if (isOurs && contents.isTemporal)
    {
      groups[i].group(stepsGroup); // Only other writers mix blocks with and without steps.
    }
    readBlock(contents.blocks[i], StepTables(groups[i], contents.stepCount(), isOurs));
  }
  return contents;
}

} // namespace simhdf::vtkhdf
