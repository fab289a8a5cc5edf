/**
 * What holds for a whole series of the partition reader: the names on offer, the blocks and their
 * types, and which file gives each step its coordinates. Rank 0 works it out from the summaries.
 *
 *   const PartitionSeries steps(series, filesInListOrder, options);
 *   Outline outline = steps.outline(selection, straightness);   // `shared` has the SeriesPlan
 */
#pragma once

#include "Readers/Common/GridPlacement.h"
#include "Readers/H5cPartition/StepLayout.h"

namespace simhdf::h5c
{

struct SeriesPlan
{
  struct Entry
  {
    std::string key;
    std::string name;
    int dataType = VTK_UNSTRUCTURED_GRID;

    auto members() { return std::tie(key, name, dataType); }
  };

  /// The selected blocks of all steps.
  std::vector<Entry> blocks;
  /// For each step, the files that may have coordinates for it, in order of preference.
  std::vector<Paths> sourcesOfStep;
  /// The first file that has coordinates, if steps before it have none.
  std::string lateCoordinates;
  /// From `namesOfSingleRows`.
  std::vector<std::string> singleRows;

  auto members() { return std::tie(blocks, sourcesOfStep, lateCoordinates, singleRows); }
};

/// What the reader's panel needs besides the names.
struct SeriesFacts
{
  std::vector<std::string> coordinateChoices;
  bool hasCoordinates = false;
  bool hasTensors = false;
  bool hasPartitionGroups = false;
};

/// Which grids were found straight, by the version of their coordinates. Finding out reads them
/// all.
struct StraightGrids : std::map<std::string, std::optional<GridAxes>>
{
};

class PartitionSeries
{
public:
  PartitionSeries(const FileSeries& series, const Paths& inListOrder, PartitionOptions options);

  /// An array of a block goes by its path or by its name from the block down. The other of the two
  /// is offered too if it is in `alsoListed`.
  SeriesFacts offer(const std::set<std::string>& alsoListed, Offers& offers, Offers& off) const;

  Outline outline(const Selection& selection, StraightGrids& straight) const;

  /// Of all steps. Throws if the layout of one is not clear.
  std::vector<ArrayDescription> describeArrays(const Selection& selection) const;

private:
  struct StepFiles
  {
    const PartitionFile* own;
    std::vector<const PartitionFile*> sources;
  };

  void findSources(const FileSeries& series, const Paths& inListOrder);
  /// Passes over a step with the same arrays as the one before, unless `all` are wanted. One whose
  /// layout throws is given as null.
  void forEachLayout(const Selection* selection, bool all,
    const std::function<void(const PartitionFile&, const StepLayout*)>& visit) const;

  const std::string& listedName(const Member& member, const StepLayout& layout) const;

  PartitionOptions options_;
  PartitionFile gridFile_;
  std::vector<StepFiles> steps_;
  SeriesPlan plan_;
  bool listsNamesOnce_ = false;
};

} // namespace simhdf::h5c
