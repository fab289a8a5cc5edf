// PartitionSeries::outline: the blocks of a series, their types, and where their points come from.

#include "Readers/H5cPartition/BlockPoints.h"
#include "Readers/H5cPartition/SeriesPlan.h"

#include <filesystem>

namespace simhdf::h5c
{
namespace
{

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
    openFile_.reset();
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
      return openFile_ && openFile_->place().file == path ? *openFile_
                                                          : openFile_.emplace(h5::openFile(path));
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
  std::optional<h5::Group> openFile_;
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

} // namespace simhdf::h5c
