#include "Readers/H5cPartition/StepLayout.h"

#include "Readers/Common/UsualDerivedArrays.h"
#include "Readers/H5cPartition/ShapeGuessing.h"

namespace simhdf::h5c
{
namespace
{

bool isNamed(const ArrayGroup& group)
{
  return !group.candidates.empty() && group.candidates.front().isNamed;
}

int componentsOf(const Member& member, const BlockShape& shape)
{
  const Shape& stored = member.stored->shape;
  const auto axes = static_cast<std::ptrdiff_t>(shape.points.size());
  const Index count = member.fit.hasComponentsFirst
    ? stored.front()
    : volume(Shape(stored.begin() + axes, stored.end()));
  return static_cast<int>(std::min<Index>(count, INT32_MAX));
}

/// As block3/p does beside block1/coords.
bool liesInNeighbourOf(const std::string& name, const std::string& group)
{
  std::string own = group;
  while (!liesIn(name, parentOf(own)))
  {
    own = parentOf(own);
  }
  const std::size_t end = name.find('/', own.size() - lastPartOf(own).size());
  return !liesIn(name, own) && end != std::string::npos && areNamedAlike(name.substr(0, end), own);
}

bool selectsItsBlock(const Member& member)
{
  return member.isSelected && member.fit.place != Fit::Field;
}

} // namespace

StepLayout::StepLayout(
  PartitionFile file, const PartitionOptions& options, const Selection* selection)
  : file_(std::move(file))
  , options_(options)
  , selection_(selection)
  , hasPartitionGroups_(file_.hasPartitionGroups())
{
  for (const StoredArray& array : file_.arrays)
  {
    storedNames_.insert(array.name);
  }
  Grouping grouping = groupArrays(file_.arrays, usableCoordinates());
  blocks_.resize(grouping.blocks.size());
  for (std::size_t i = 0; i < blocks_.size(); ++i)
  {
    findShape(grouping.blocks[i], grouping.others, blocks_[i]);
  }
  adoptOthers(grouping);
  for (std::size_t i = 0; i < blocks_.size(); ++i)
  {
    addMembers(grouping.blocks[i].arrays, blocks_[i]);
    addDerivedMembers(blocks_[i]);
  }
  chooseShownBlocks(grouping);
}

std::vector<const Block*> StepLayout::shownBlocks() const
{
  std::vector<const Block*> shown;
  for (const Block& block : blocks_)
  {
    if (block.isShown)
    {
      shown.push_back(&block);
    }
  }
  return shown;
}

std::vector<Coordinates> StepLayout::usableCoordinates()
{
  std::vector<Coordinates> found = findCoordinates(file_.arrays, options_);
  if (options_.namesCoordinates())
  {
    if (std::any_of(found.begin(), found.end(), std::mem_fn(&Coordinates::isNamed)))
    {
      return found;
    }
    // An empty step need not have them.
    if (std::none_of(file_.arrays.begin(), file_.arrays.end(), std::mem_fn(&StoredArray::isBulk)))
    {
      return {};
    }
    throw Error(
      file_.path, options_.coordinates, "is not a partition group or dataset; check Coordinates");
  }

  // A plain dataset that is merely called "points" must not push out the partition groups.
  ArrayList groups;
  for (const StoredArray& array : file_.arrays)
  {
    if (array.isPartitioned && array.isBulk())
    {
      groups.push_back(&array);
    }
  }
  const auto servesGroups = [&](const Coordinates& coordinates)
  {
    const StoredArray& first = *coordinates.arrays.front();
    if (first.isPartitioned || first.isBorrowed() || !first.isSound())
    {
      return true;
    }
    try
    {
      const BlockShape shape = shapeFromCoordinates(file_.path, coordinates, groups, options_);
      return std::any_of(groups.begin(), groups.end(),
        [&](const StoredArray* group) { return shape.fitOf(*group).place != Fit::Nowhere; });
    }
    catch (const Error&)
    {
      return true;
    }
  };
  if (!found.empty() && !groups.empty() && std::none_of(found.begin(), found.end(), servesGroups))
  {
    unusedCoordinates_ = text(file_.path, ": ", shapesOf(found.front().arrays), " and ",
      shapesOf(groups), " do not fit each other, so Origin and Spacing place the points; set ",
      "HaloLayers or SharedPlanes if they should, or Coordinates to None");
    return {};
  }
  return found;
}

bool StepLayout::isSelected(const std::string& path, const std::string& blockPath) const
{
  if (selection_ == nullptr || selection_->has(Blocks, path))
  {
    return true;
  }
  const std::string inBlock = nameInBlock(path, blockPath);
  return storedNames_.count(inBlock) == 0 && selection_->has(Blocks, inBlock);
}

void StepLayout::findShape(const ArrayGroup& group, const ArrayList& others, Block& block) const
{
  block.path = group.path;
  try
  {
    if (group.candidates.empty())
    {
      ArrayList selected;
      std::copy_if(group.arrays.begin(), group.arrays.end(), std::back_inserter(selected),
        [&](const StoredArray* array) { return isSelected(array->name, ""); });
      block.shape = guessShape(file_.path, group.arrays, selected, inputsOfSelected(), options_);
      return;
    }
    block.key = group.candidates.front().group();
    ArrayList evidence = group.arrays;
    evidence.insert(evidence.end(), others.begin(), others.end());
    block.shape = chooseCoordinates(group, evidence);
  }
  catch (const Error& fault)
  {
    block.fault = fault.what();
  }
}

BlockShape StepLayout::chooseCoordinates(const ArrayGroup& group, const ArrayList& evidence) const
{
  std::vector<Coordinates> candidates;
  std::copy_if(group.candidates.begin(), group.candidates.end(), std::back_inserter(candidates),
    [&](const Coordinates& each) { return isSelected(each.arrays.front()->name, group.path); });
  candidates = candidates.empty() ? group.candidates : candidates;

  std::vector<BlockShape> fitting;
  ArrayList firstArrays;
  for (const Coordinates& candidate : candidates)
  {
    const StoredArray* first = firstArrays.emplace_back(candidate.arrays.front());
    BlockShape shape = shapeFromCoordinates(
      first->isBorrowed() ? first->borrowedFrom : file_.path, candidate, evidence, options_);
    const auto isInTheWay = [&](const StoredArray* array)
    {
      return array->isSound() && array->isPartitioned == hasPartitionGroups_ &&
        isSelected(array->name, group.path) && shape.fitOf(*array).place == Fit::Nowhere;
    };
    if (candidates.size() == 1 ||
      std::none_of(group.arrays.begin(), group.arrays.end(), isInTheWay))
    {
      fitting.push_back(std::move(shape));
    }
  }
  if (fitting.size() != 1)
  {
    throw Error(file_.path, "",
      "has several arrays that could be the coordinates: " + shapesOf(firstArrays) +
        "; set Coordinates to one of them, or to None");
  }
  return fitting.front();
}

// What can be derived depends on the shape, and without coordinates the shape depends on what is
// selected. The layout with everything selected breaks that circle.
ArrayList StepLayout::inputsOfSelected() const
{
  const auto isStored = [this](const std::string& name) { return storedNames_.count(name) > 0; };
  if (selection_ == nullptr ||
    std::all_of(selection_->names(Blocks).begin(), selection_->names(Blocks).end(), isStored))
  {
    return {};
  }
  const StepLayout whole(file_, options_, nullptr);
  ArrayList inputs;
  for (const Member& member : whole.blocks_.front().members)
  {
    if (member.origin != Member::Stored && selection_->has(Blocks, member.path))
    {
      inputs.push_back(&file_.arrays[member.stored - whole.file_.arrays.data()]);
    }
  }
  return inputs;
}

// An array outside all blocks goes to the one that it fits, or to the only selected one of those.
void StepLayout::adoptOthers(Grouping& grouping)
{
  ArrayList homeless;
  std::map<const StoredArray*, std::string> ambiguities;
  for (const StoredArray* array : grouping.others)
  {
    std::vector<ArrayGroup*> fitting;
    std::vector<ArrayGroup*> chosen;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < blocks_.size() && array->isBulk(); ++i)
    {
      ArrayGroup& group = grouping.blocks[i];
      const auto isPicked = [&](const StoredArray* own)
      { return liesIn(own->name, group.path) && isSelected(own->name, group.path); };
      // If b1 has its own u, then b3/u is of a block that has lost its coordinates.
      const auto isTwin = [&](const StoredArray* own)
      { return lastPartOf(own->name) == lastPartOf(array->name) && liesIn(own->name, group.path); };
      if (blocks_[i].shape.fitOf(*array).isOnMesh() &&
        (parentOf(array->name).empty() ||
          std::none_of(group.arrays.begin(), group.arrays.end(), isTwin)))
      {
        fitting.push_back(&group);
        names.push_back(group.candidates.front().label());
        if (options_.namesCoordinates()
            ? isNamed(group)
            : std::any_of(group.arrays.begin(), group.arrays.end(), isPicked))
        {
          chosen.push_back(&group);
        }
      }
    }
    if (fitting.size() == 1 || chosen.size() == 1)
    {
      (fitting.size() == 1 ? fitting : chosen).front()->arrays.push_back(array);
      continue;
    }
    homeless.push_back(array);
    if (!fitting.empty())
    {
      ambiguities[array] = text("has the shape ", toString(array->shape), ", which fits each of ",
        quotedList(names), "; set Coordinates to one of them, or take it out of Groups");
    }
  }
  addMembers(homeless, outside_);
  for (Member& member : outside_.members)
  {
    if (member.stored->isSound() && member.fit.place == Fit::Nowhere)
    {
      const bool isAmbiguous = ambiguities.count(member.stored) > 0;
      member.isOnByDefault = isAmbiguous && member.stored->isPartitioned == hasPartitionGroups_;
      member.fault = Error(file_.path, member.stored->path,
        isAmbiguous ? ambiguities[member.stored]
                    : "has the shape " + toString(member.stored->shape) +
            ", which belongs to none of the blocks; take it out of Groups")
                       .what();
    }
  }
}

void StepLayout::addMembers(const ArrayList& arrays, Block& block) const
{
  const auto isGroup = [](const StoredArray* array) { return array->isPartitioned; };
  // Beside partition groups, plain datasets are shown only where they add to those.
  const bool isExtra = hasPartitionGroups_ && blocks_.size() > 1 && &block != &outside_ &&
    !options_.namesCoordinates() && std::none_of(arrays.begin(), arrays.end(), isGroup);
  for (const StoredArray* array : arrays)
  {
    Member member;
    member.stored = array;
    member.path = array->name;
    member.fit = block.shape.fitOf(*array);
    const auto faultFor = [&](const std::string& cause) -> std::string
    { return Error(file_.path, array->path, cause).what(); };
    if (!array->isSound() || !block.fault.empty())
    {
      // What is damaged or unclear stays on, so that the user hears of it.
      member.fault = array->fault;
      member.isOnByDefault =
        !array->isOfOtherType && (array->isPartitioned || !hasPartitionGroups_);
    }
    else if (array->isPartitioned && !array->hasOneRowPerRank && array->filledRanks > 0 &&
      array->fewestRows < 2 * options_.haloLayers && !(block.shape.hasAxes && isOneLine(*array)))
    {
      member.fault =
        faultFor(text("has only ", array->fewestRows, " rows from one writer rank, too ",
          "few to drop ", options_.haloLayers, " from both ends; lower HaloLayers"));
    }
    else if (member.fit.place == Fit::Nowhere)
    {
      member.fault = faultFor(block.shape.whyNoFit(*array));
      member.isOnByDefault = block.shape.leader == nullptr;
    }
    member.isStray = member.fit.isOnMesh() && liesInNeighbourOf(array->name, block.key);
    member.isOnByDefault = member.isOnByDefault && !isExtra && !member.isStray;
    if (member.fit.place == Fit::Faces && member.fault.empty())
    {
      Member mean = member;
      mean.origin = Member::AtCells;
      mean.path += "_at_cells";
      member.fault = faultFor("lies on the faces of the cells; select " + mean.path + " instead");
      member.isOnByDefault = false;
      add(member, block);
      if (storedNames_.count(mean.path) == 0)
      {
        add(mean, block);
      }
      continue;
    }
    add(member, block);
  }
}

void StepLayout::addDerivedMembers(Block& block) const
{
  std::vector<std::string> taken;
  std::map<std::string, Member> inputs;
  std::array<std::vector<Ingredient>, 2> onPointsAndCells;
  for (const Member& member : block.members)
  {
    taken.push_back(member.path);
    if (member.fault.empty() && member.fit.isOnMesh() && !member.stored->isComplex)
    {
      inputs[member.path] = member;
      onPointsAndCells[member.fit.place == Fit::Points ? 0 : 1].push_back(
        {member.path, componentsOf(member, block.shape), member.stored->name});
    }
  }
  block.derived = DerivedArrays(taken);
  for (const std::vector<Ingredient>& ingredients : onPointsAndCells)
  {
    addUsualDerivedArrays(ingredients, options_.tensors.expand, block.derived);
  }
  for (const DerivedArray& derived : block.derived.all())
  {
    Member member = inputs.at(derived.inputs.front());
    member.origin = Member::Derived;
    member.path = derived.name;
    member.isOnByDefault = false;
    add(member, block);
  }
}

void StepLayout::add(Member member, Block& block) const
{
  member.nameInBlock = nameInBlock(member.path, block.path);
  member.hasSharedName = storedNames_.count(member.nameInBlock) == 0;
  member.isSelected = isSelected(member.path, block.path);
  block.members.push_back(std::move(member));
}

void StepLayout::chooseShownBlocks(const Grouping& grouping)
{
  const auto hasAny = [](const Block& block, const auto& test)
  {
    return std::any_of(block.members.begin(), block.members.end(),
      [&](const Member& member) { return selectsItsBlock(member) && test(member); });
  };
  const auto isByPath = [this](const Member& member)
  { return selection_ == nullptr || selection_->has(Blocks, member.path); };
  const bool pathsChoose = std::any_of(
    blocks_.begin(), blocks_.end(), [&](const Block& block) { return hasAny(block, isByPath); });
  // The name of a derived array of every block chooses blocks only if no path does.
  const auto chooses = [&](const Member& member)
  { return !pathsChoose || member.origin != Member::Derived || isByPath(member); };
  const auto namedBlocks = std::count_if(grouping.blocks.begin(), grouping.blocks.end(), isNamed);
  for (std::size_t i = 0; i < blocks_.size(); ++i)
  {
    Block& block = blocks_[i];
    block.isRuledOut = namedBlocks > 0 && !isNamed(grouping.blocks[i]);
    block.isShown =
      !block.isRuledOut && (blocks_.size() == 1 || namedBlocks == 1 || hasAny(block, chooses));
  }
}

void StepLayout::check(const Block& block, const Request& request) const
{
  if (!block.fault.empty())
  {
    throw Error(block.fault);
  }
  const Member* misfit = nullptr;
  bool isExplained = false;
  for (const Member& member : block.members)
  {
    const bool isMisfit = member.stored->isSound() && member.fit.place == Fit::Nowhere;
    const bool isUsed = member.isSelected || member.fit.place == Fit::IsCoordinates;
    // After a change of Coordinates in the panel, the arrays of the old ones are still ticked.
    if (isUsed && isMisfit && options_.namesCoordinates())
    {
      request.warn(member.fault + "; it is left out");
      isExplained = true;
    }
    else if (isUsed && !member.fault.empty())
    {
      throw Error(member.fault);
    }
    misfit = isMisfit && !isUsed && misfit == nullptr ? &member : misfit;
    isExplained = isExplained || member.fit.isOnMesh();
  }
  if (&block == &outside_)
  {
    return;
  }
  if (misfit != nullptr && !isExplained && misfit->stored->isPartitioned == hasPartitionGroups_)
  {
    request.warn(misfit->fault + "; no other array fits them either");
  }
  warnOfPlacing(block, request);
}

void StepLayout::warnOfPlacing(const Block& block, const Request& request) const
{
  const auto isShownArray = [](const Member& member)
  { return member.isSelected && member.fit.isOnMesh(); };
  const auto hasArrays = [&](const Block& each)
  { return std::any_of(each.members.begin(), each.members.end(), isShownArray); };
  if (block.shape.coordinates.isNamed && !hasArrays(block) &&
    std::any_of(blocks_.begin(), blocks_.end(),
      [&](const Block& each) { return each.isRuledOut && hasArrays(each); }))
  {
    request.warn(text(file_.path, ": the selected arrays are of other blocks than ",
      block.shape.coordinates.label(), "; change Coordinates or Groups"));
  }
  for (const Member& member : block.members)
  {
    if (block.shape.coordinates.arrays.size() == 2 && !options_.namesCoordinates() &&
      member.fit.place == Fit::Nowhere && member.stored->isBulk() &&
      lowerCase(member.path) == lowerCase(block.key.empty() ? "z" : block.key + "/z"))
    {
      request.warn(text(file_.path, ": ", shapesOf({member.stored}), " does not go with ",
        shapesOf(block.shape.coordinates.arrays), ", so the points lie at z = 0; store all three ",
        "for each point or as one axis each, or name two in Coordinates"));
    }
  }
  if (!unusedCoordinates_.empty())
  {
    request.warn(unusedCoordinates_);
  }
  else if (block.shape.coordinates.arrays.empty() && !block.shape.isGrid &&
    !block.shape.box().empty() && options_.coordinates != "None")
  {
    request.warn("the particles have no coordinates, so they are put on a line; name their "
                 "positions in Coordinates, or set it to None");
  }
}

} // namespace simhdf::h5c
