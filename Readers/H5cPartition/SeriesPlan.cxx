#include "Readers/H5cPartition/SeriesPlan.h"

#include "Library/Base/Limits.h"
#include "Readers/H5cPartition/BlockPoints.h"
#include "Readers/H5cPartition/Borrowing.h"

#include <filesystem>

namespace simhdf::h5c
{
namespace
{

const PartitionFile* contentsOf(const FileSeries& series, const std::string& path)
{
  return &series.find(path).summary->layoutAs<PartitionFile>();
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
    if (couldBeCoordinates(array) && choices.size() < limits::namesOnOffer)
    {
      choices.insert(array.name);
    }
  }
}

std::string pointsSourceOf(const Block& block, bool isOneOfMany)
{
  const ArrayList& arrays = block.shape.coordinates.arrays;
  if (arrays.empty())
  {
    return "Origin and Spacing";
  }
  std::string source = block.shape.hasAxes ? "the axes " : "";
  for (const StoredArray* array : arrays)
  {
    source += (array == arrays.front() ? "" : ", ") +
      (isOneOfMany ? nameInBlock(array->name, block.path) : array->name);
  }
  const std::filesystem::path gridPath = arrays.front()->borrowedFrom;
  return source + (gridPath.empty() ? "" : " in " + shownName(gridPath.filename()));
}

std::string joined(const std::vector<std::string>& sources)
{
  constexpr std::size_t mostShown = 3;
  std::string all;
  for (std::size_t i = 0; i < std::min(sources.size(), mostShown); ++i)
  {
    all += (i > 0 ? "; " : "") + sources[i];
  }
  return sources.size() > mostShown ? all + "; and others" : all;
}

std::string placeOf(const Member& member, bool isBesideGroups)
{
  if (!member.stored->isSound())
  {
    return member.stored->isOfOtherType ? "unreadable" : "damaged";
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

/// Gathers the blocks of all steps, and the type that each needs.
class OutlineBuilder
{
public:
  OutlineBuilder(const PartitionOptions& options, StraightGrids& straight)
    : options_(options)
    , earlier_(std::exchange(straight, {}))
    , straight_(straight)
  {
  }

  void add(const StepLayout& layout)
  {
    hasBlocks_ = hasBlocks_ || layout.blocks().size() > 1;
    gridRoot_.reset();
    const std::vector<const Block*> shown = layout.shownBlocks();
    for (const Block* block : shown)
    {
      if (block->shape.leader == nullptr && block->fault.empty())
      {
        continue;
      }
      const auto [position, isNew] = positions_.try_emplace(block->key, blocks_.size());
      Planned& planned = isNew ? blocks_.emplace_back() : blocks_[position->second];
      planned.key = block->key;
      planned.name = isNew ? block->name() : planned.name;
      if (block->shape.box().empty())
      {
        continue;
      }
      planned.isGrid = planned.isGrid.value_or(block->shape.isGrid);
      isGrid_ = isGrid_.value_or(block->shape.isGrid);
      if (block->shape.isGrid)
      {
        outline_.include(block->shape.box(), layout.file().path);
        const bool mayBeSimpler =
          options_.simplestGrid && planned.simplest.dataType() != VTK_STRUCTURED_GRID;
        const std::optional<GridAxes> axes = mayBeSimpler ? axesOf(layout, *block) : std::nullopt;
        planned.simplest.add(axes);
        simplest_.add(axes);
      }
      const std::string source = pointsSourceOf(*block, shown.size() > 1);
      if (sourcesSeen_.insert(source).second)
      {
        sources_.push_back(source);
      }
    }
  }

  Outline finish(SeriesPlan plan)
  {
    const bool isGridByDefault = options_.axes > 1;
    const auto typeOf = [&](std::optional<bool> isGrid, const SimplestGridType& simplest)
    {
      const int ofGrid = isGrid ? simplest.dataType() : VTK_STRUCTURED_GRID;
      return isGrid.value_or(isGridByDefault) ? ofGrid : VTK_UNSTRUCTURED_GRID;
    };
    for (const Planned& block : blocks_)
    {
      plan.blocks.push_back({block.key, block.name, typeOf(block.isGrid, block.simplest)});
    }
    const bool isCollection = hasBlocks_ && blocks_.size() > 1;
    simplest_.applyTo(outline_);
    outline_.dataType =
      isCollection ? VTK_PARTITIONED_DATA_SET_COLLECTION : typeOf(isGrid_, simplest_);
    outline_.pointsSource =
      joined(sources_) + (isCollection ? text(", in ", blocks_.size(), " blocks") : "");
    outline_.shared = pack(plan);
    return outline_;
  }

private:
  struct Planned
  {
    std::string key;
    std::string name;
    /// Nothing while it has been empty in all steps.
    std::optional<bool> isGrid;
    SimplestGridType simplest;
  };

  std::optional<GridAxes> axesOf(const StepLayout& layout, const Block& block)
  {
    const BlockShape& shape = block.shape;
    const std::string& path =
      shape.leader->isBorrowed() ? shape.leader->borrowedFrom : layout.file().path;
    const auto open = [&]() -> const h5::Group&
    {
      return gridRoot_ && gridRoot_->place().file == path ? *gridRoot_
                                                          : gridRoot_.emplace(h5::openFile(path));
    };
    const BlockPoints points(shape, options_, open);
    if (shape.coordinates.arrays.empty())
    {
      return points.findStraightAxes();
    }
    const std::string version =
      text(fileVersion(path), ' ', shape.coordinates.label(), toString(shape.points));
    straight_.insert(earlier_.extract(version));
    try
    {
      return straight_.count(version) > 0 ? straight_[version]
                                          : straight_[version] = points.findStraightAxes();
    }
    catch (const Error&)
    {
      // Reading the step reports the damage.
      return std::nullopt;
    }
  }

  const PartitionOptions& options_;
  StraightGrids earlier_;
  StraightGrids& straight_;
  std::optional<h5::Group> gridRoot_;
  Outline outline_;
  bool hasBlocks_ = false;
  std::optional<bool> isGrid_;
  SimplestGridType simplest_;
  std::vector<Planned> blocks_;
  std::map<std::string, std::size_t> positions_;
  std::vector<std::string> sources_;
  std::set<std::string> sourcesSeen_;
};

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
    const PartitionFile file = withCoordinatesOf(step.sources, *step.own, options_);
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
  const auto offerMember = [&](const PartitionFile& file, const Block& block, const Member& member)
  {
    list.add(member.listedAs, member.isOnByDefault, file.path);
    if (member.path != member.listedAs && alsoListed.count(member.path) > 0)
    {
      list.add(member.path, false, file.path);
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
          [&](const Block& block, const Member& member) { offerMember(file, block, member); });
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

Outline PartitionSeries::outline(const Selection& selection, StraightGrids& straight) const
{
  OutlineBuilder builder(options_, straight);
  forEachLayout(&selection, options_.simplestGrid,
    [&](const PartitionFile&, const StepLayout* layout)
    {
      if (layout != nullptr)
      {
        builder.add(*layout);
      }
    });
  return builder.finish(plan_);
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
          arrays.push_back({member.listedAs, placeOf(member, hasGroups),
            isInBlock ? block.name() : "", isStored ? toString(member.stored->shape) : "",
            isStored ? member.stored->type : "derived"});
        });
    });
  return arrays;
}

} // namespace simhdf::h5c
