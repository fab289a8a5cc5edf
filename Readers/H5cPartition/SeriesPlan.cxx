#include "Readers/H5cPartition/SeriesPlan.h"

#include "Library/Base/Limits.h"
#include "Readers/H5cPartition/Borrowing.h"
#include "Readers/H5cPartition/SingleRows.h"

namespace simhdf::h5c
{
namespace
{

const PartitionFile* contentsOf(const FileSeries& series, const std::string& path)
{
  return &series.find(path).summary->layoutAs<PartitionFile>();
}

/// A list of more paths than this is of no use in the panel, and slows ParaView down.
bool hasTooManyPaths(const std::vector<const PartitionFile*>& files)
{
  constexpr std::size_t mostListed = 1000;
  std::set<std::string_view> paths;
  for (auto file = files.begin(); file != files.end() && paths.size() <= mostListed; ++file)
  {
    for (const StoredArray& array : (*file)->arrays)
    {
      paths.insert(array.name);
    }
  }
  return paths.size() > mostListed;
}

/// Names in the order in which they first come. One is on if it is so anywhere.
class OfferList
{
public:
  void add(const std::string& name, bool isOn, const std::string& file)
  {
    const auto [entry, isNew] = isOn_.try_emplace(name, false);
    entry->second = entry->second || isOn;
    if (isNew)
    {
      names_.push_back(name);
    }
    if (names_.size() > limits::namesOnOffer)
    {
      throw Error(file, "", text("brings the arrays past the limit of ", limits::namesOnOffer));
    }
  }

  void putInto(Offers& offers, Offers& off) const
  {
    offers[Blocks] = names_;
    std::copy_if(names_.begin(), names_.end(), std::back_inserter(off[Blocks]),
      [this](const std::string& name) { return !isOn_.at(name); });
  }

private:
  std::vector<std::string> names_;
  std::map<std::string, bool> isOn_;
};

void forEachMember(
  const StepLayout& layout, const std::function<void(const Block&, const Member&)>& visit)
{
  for (std::size_t i = 0; i <= layout.blocks().size(); ++i)
  {
    const Block& block = i < layout.blocks().size() ? layout.blocks()[i] : layout.outside();
    for (const Member& member : block.members)
    {
      visit(block, member);
    }
  }
}

void addCoordinateChoices(const PartitionFile& file, std::set<std::string>& choices)
{
  for (const Coordinates& usual : findCoordinates(file.arrays, {}))
  {
    choices.insert(usual.label());
  }
  for (const StoredArray& array : file.arrays)
  {
    if ((couldBeCoordinates(array) || array.mayHaveComponentsFirst()) &&
      choices.size() < limits::namesOnOffer)
    {
      choices.insert(array.name);
    }
  }
}

std::string placeOf(const Member& member, bool isBesideGroups)
{
  if (!member.stored->isSound())
  {
    return member.stored->isOfOtherType ? "unreadable" : "damaged";
  }
  if (member.isStray)
  {
    return "unused";
  }
  switch (member.fit.place)
  {
    case Fit::IsCoordinates:
      return "coordinates";
    case Fit::Points:
      return placeName(PointArrays);
    case Fit::Cells:
      return placeName(CellArrays);
    case Fit::Faces:
      return member.origin == Member::Stored ? "faces" : placeName(CellArrays);
    case Fit::Field:
      return placeName(FieldArrays);
    default:
      return isBesideGroups && !member.stored->isPartitioned ? "unused" : "nowhere";
  }
}

} // namespace

PartitionSeries::PartitionSeries(
  const FileSeries& series, const Paths& inListOrder, PartitionOptions options)
  : options_(std::move(options))
{
  if (!options_.gridFile.empty() && options_.coordinates != "None")
  {
    gridFile_ = describePartitionFile(h5::openFile(options_.gridFile), options_);
    if (groupsWithCoordinates(gridFile_, options_).empty())
    {
      throw Error(options_.gridFile, "", "has no coordinates; check GridFile and Coordinates");
    }
  }
  findSources(series, inListOrder);
  std::vector<const PartitionFile*> files;
  std::transform(
    steps_.begin(), steps_.end(), std::back_inserter(files), std::mem_fn(&StepFiles::own));
  plan_.singleRows = namesOfSingleRows(files, options_);
  files.push_back(&gridFile_);
  listsNamesOnce_ = hasTooManyPaths(files);
}

const std::string& PartitionSeries::listedName(const Member& member, const StepLayout& layout) const
{
  const bool isListedOnce = member.hasSharedName && layout.blocks().size() > 1 &&
    (listsNamesOnce_ || member.origin == Member::Derived);
  return isListedOnce ? member.nameInBlock : member.path;
}

void PartitionSeries::findSources(const FileSeries& series, const Paths& inListOrder)
{
  // A file with only coordinates serves those after it in the list, and the first serves all.
  std::map<std::string, const PartitionFile*> listedGrids;
  for (const FileSeries::File& file : series.gridFiles())
  {
    listedGrids[file.path] = contentsOf(series, file.path);
  }
  const PartitionFile* listed =
    listedGrids.empty() ? nullptr : listedGrids[series.gridFiles().front().path];
  std::map<std::string, const PartitionFile*> listedBefore;
  for (const std::string& path : inListOrder)
  {
    listed = listedGrids.count(path) > 0 ? listedGrids[path] : listed;
    listedBefore[path] = listed;
  }

  // For each group, the latest file with coordinates in it, and a number that grows with time.
  std::map<std::string, std::pair<Index, const PartitionFile*>> latest;
  Index order = 0;
  const auto note = [&](const PartitionFile* file, const std::set<std::string>& groups)
  {
    ++order;
    for (const std::string& group : groups)
    {
      latest[group] = {order, file};
    }
  };
  listed = nullptr;
  for (const Step& step : series.index().steps)
  {
    if (listedBefore[step.path] != listed)
    {
      listed = listedBefore[step.path];
      note(listed, groupsWithCoordinates(*listed, options_));
    }
    const PartitionFile* own = contentsOf(series, step.path);
    const std::set<std::string> groups = groupsWithCoordinates(*own, options_);
    std::map<Index, const PartitionFile*, std::greater<>> newestFirst;
    for (const auto& [group, file] : latest)
    {
      if (groups.count(group) == 0)
      {
        newestFirst.insert(file);
      }
    }
    if (!gridFile_.path.empty())
    {
      newestFirst[order + 1] = &gridFile_;
    }
    if (latest.empty() && !groups.empty() && !steps_.empty() && gridFile_.path.empty())
    {
      plan_.lateCoordinates = step.path;
    }
    note(own, groups);

    steps_.push_back({own, {}});
    plan_.sourcesOfStep.emplace_back();
    for (const auto& [age, source] : newestFirst)
    {
      steps_.back().sources.push_back(source);
      plan_.sourcesOfStep.back().push_back(source->path);
    }
  }
}

void PartitionSeries::forEachLayout(const Selection* selection, bool all,
  const std::function<void(const PartitionFile&, const StepLayout*)>& visit) const
{
  std::pair<Bytes, std::vector<const PartitionFile*>> last;
  for (const StepFiles& step : steps_)
  {
    std::pair current{pack(step.own->arrays), step.sources};
    if (!all && current == last)
    {
      continue;
    }
    last = std::move(current);
    const PartitionFile file =
      withCoordinatesOf(step.sources, withSingleRows(*step.own, plan_.singleRows), options_);
    std::optional<StepLayout> layout;
    try
    {
      layout.emplace(file, options_, selection);
    }
    catch (const Error&)
    {
      // Reading the step reports it. The user must first get the lists to choose from.
    }
    visit(file, layout ? &*layout : nullptr);
  }
}

SeriesFacts PartitionSeries::offer(
  const std::set<std::string>& alsoListed, Offers& offers, Offers& off) const
{
  OfferList list;
  SeriesFacts facts;
  std::set<std::string> choices;
  addCoordinateChoices(gridFile_, choices);
  const auto offerMember = [&](const StepLayout& layout, const Block& block, const Member& member)
  {
    const std::string& file = layout.file().path;
    list.add(listedName(member, layout), member.isOnByDefault, file);
    for (const std::string& name : {member.path, member.hasSharedName ? member.nameInBlock : ""})
    {
      if (alsoListed.count(name) > 0)
      {
        list.add(name, false, file);
      }
    }
    const Shape& shape = member.stored->shape;
    const std::size_t axes = member.fit.isOnMesh() ? block.shape.points.size() : 1;
    facts.hasTensors =
      facts.hasTensors || (shape.size() > axes && !member.stored->isComplex && shape.back() == 6);
  };
  forEachLayout(nullptr, false,
    [&](const PartitionFile& file, const StepLayout* layout)
    {
      addCoordinateChoices(file, choices);
      facts.hasCoordinates = facts.hasCoordinates || !findCoordinates(file.arrays, {}).empty();
      facts.hasPartitionGroups = facts.hasPartitionGroups || file.hasPartitionGroups();
      if (layout != nullptr)
      {
        forEachMember(*layout,
          [&](const Block& block, const Member& member) { offerMember(*layout, block, member); });
        return;
      }
      for (const StoredArray& array : file.arrays)
      {
        list.add(array.name, !array.isOfOtherType, file.path);
      }
    });
  list.putInto(offers, off);
  facts.coordinateChoices.assign(choices.begin(), choices.end());
  if (offers[Blocks].empty())
  {
    throw Error(steps_.front().own->path, "", "has no partition group and no dataset");
  }
  return facts;
}

std::vector<ArrayDescription> PartitionSeries::describeArrays(const Selection& selection) const
{
  std::vector<ArrayDescription> arrays;
  forEachLayout(&selection, false,
    [&](const PartitionFile& file, const StepLayout*)
    {
      const StepLayout layout(file, options_, &selection);
      const bool hasGroups = file.hasPartitionGroups();
      forEachMember(layout,
        [&](const Block& block, const Member& member)
        {
          if (block.isShown && !block.fault.empty())
          {
            throw Error(block.fault);
          }
          const bool isStored = member.origin == Member::Stored;
          const bool isInBlock = layout.blocks().size() > 1 && &block != &layout.outside();
          arrays.push_back({listedName(member, layout),
            block.isRuledOut ? "other block" : placeOf(member, hasGroups),
            isInBlock ? block.name() : "", isStored ? toString(member.stored->shape) : "",
            isStored                             ? member.stored->type
              : member.origin == Member::AtCells ? "mean"
                                                 : "derived"});
        });
    });
  return arrays;
}

} // namespace simhdf::h5c
