#include "Readers/H5cPartition/PartitionLayout.h"

#include <algorithm>

namespace simhdf::h5c
{
namespace
{

constexpr const char* layoutAdvice = "set Layout to Points, Grid2D or Grid3D";

Shape firstAxes(const Shape& shape, std::size_t count)
{
  return {shape.begin(), shape.begin() + static_cast<std::ptrdiff_t>(count)};
}

bool startsWith(const Shape& shape, const Shape& start)
{
  return shape.size() >= start.size() && std::equal(start.begin(), start.end(), shape.begin());
}

Shape cellsBetween(Shape points)
{
  for (Index& size : points)
  {
    size -= size > 1 ? 1 : 0;
  }
  return points;
}

Shape pointsAround(Shape cells)
{
  for (Index& size : cells)
  {
    ++size;
  }
  return cells;
}

bool hasNameOfCoordinates(const GroupSummary& group)
{
  static const std::set<std::string> names{
    "coords", "coordinates", "nodes", "points", "position", "xyz"};
  return names.count(lowerCase(group.name.substr(group.name.rfind('/') + 1))) > 0;
}

/// How many of the last axes are components, by the group's `attribute_type`.
std::optional<std::size_t> declaredComponentAxes(const GroupSummary& group)
{
  const Shape& shape = group.shape;
  const Index last = shape.back();
  if (group.attributeType == "scalar")
  {
    return last == 1 ? 1 : 0;
  }
  if (group.attributeType == "tensor" && shape.size() > 2 && last == 3 && *(shape.end() - 2) == 3)
  {
    return 2;
  }
  const bool agrees = (group.attributeType == "vector" && (last == 2 || last == 3)) ||
    (group.attributeType == "tensor6" && last == 6) ||
    (group.attributeType == "tensor" && last == 9);
  return agrees ? std::optional<std::size_t>(1) : std::nullopt;
}

std::string shapesOf(const PartitionLayout::Groups& groups)
{
  std::vector<std::string> shapes;
  for (const GroupSummary* group : groups)
  {
    shapes.push_back(group->name + ' ' + toString(group->shape));
  }
  return quotedList(shapes);
}

} // namespace

bool couldBeCoordinates(const GroupSummary& group)
{
  return group.shape.size() == 1 ||
    (Range{2, 5}.contains(static_cast<Index>(group.shape.size())) &&
      Range{1, 4}.contains(group.shape.back()));
}

PartitionLayout::PartitionLayout(
  const PartitionFile& file, const Selection& selection, LayoutOptions options)
  : file_(file)
  , options_(std::move(options))
{
  for (const GroupSummary& group : file.groups)
  {
    if (selection.has(Blocks, group.name))
    {
      selected_.push_back(&group);
    }
    if (group.fault.empty() && !(group.hasOneRowPerRank && group.shape.size() == 1))
    {
      const Shape shape = withoutHalos(group);
      shapes_.insert(shape);
      shapesLessLast_.insert(firstAxes(shape, shape.size() - 1));
    }
  }

  const Groups candidates = coordinateCandidates();
  Groups fitting;
  for (const GroupSummary* candidate : candidates)
  {
    followCoordinates(*candidate);
    const auto fits = [this](const GroupSummary* group)
    { return !group->fault.empty() || fitOf(*group) != Fit::None; };
    if (candidates.size() == 1 || std::all_of(selected_.begin(), selected_.end(), fits))
    {
      fitting.push_back(candidate);
    }
  }
  if (candidates.empty())
  {
    followLargest();
  }
  else if (fitting.size() == 1)
  {
    followCoordinates(*fitting.front());
  }
  else
  {
    throw Error(file.path, "",
      "has several groups that could be the coordinates: " + shapesOf(candidates) +
        "; set Coordinates to one of them, or to None");
  }
}

Box PartitionLayout::box() const
{
  Box box = Box::ofSize(points_.empty() ? 0 : 1, 1, 1);
  for (std::size_t axis = 0; axis < points_.size(); ++axis)
  {
    box[axis].end = points_[points_.size() - 1 - axis];
  }
  return box;
}

Fit PartitionLayout::fitOf(const GroupSummary& group) const
{
  if (&group == coordinates_)
  {
    return Fit::Coordinates;
  }
  // As many points as writer ranks is chance, unless each rank has exactly one.
  const bool onlyPerRank = group.hasOneRowPerRank &&
    (leader_ == nullptr || (points_.size() == 1 && !leader_->hasOneRowPerRank));
  if (leader_ != nullptr && !onlyPerRank)
  {
    const Shape shape = withoutHalos(group);
    if (startsWith(shape, points_))
    {
      return Fit::Points;
    }
    if (isGrid() && startsWith(shape, cellsBetween(points_)))
    {
      return Fit::Cells;
    }
  }
  return group.hasOneRowPerRank ? Fit::Ranks : Fit::None;
}

Fit PartitionLayout::requireFit(const GroupSummary& group) const
{
  if (!group.fault.empty())
  {
    throw Error(group.fault);
  }
  if (!group.hasOneRowPerRank && group.filledBlocks > 0 &&
    group.shortestFilledBlock < 2 * options_.haloLayers)
  {
    fail(group,
      text("has a block of ", group.shortestFilledBlock, " rows, too few to drop ",
        options_.haloLayers, " from both ends; lower HaloLayers"));
  }
  const Fit fit = fitOf(group);
  if (fit == Fit::None && leader_ == nullptr)
  {
    fail(group, "has the shape " + toString(group.shape) + ", with too few axes; change Layout");
  }
  if (fit == Fit::None)
  {
    fail(group,
      text("has the shape ", toString(withoutHalos(group)), ", which does not fit the points ",
        toString(points_), isGrid() ? " or the cells " + toString(cellsBetween(points_)) : "",
        " of ", leader_->name, ' ', toString(withoutHalos(*leader_)),
        "; take one of the two out of Groups, or change Layout or Coordinates"));
  }
  return fit;
}

Shape PartitionLayout::withoutHalos(const GroupSummary& group) const
{
  Shape shape = group.shape;
  if (!group.hasOneRowPerRank)
  {
    shape.front() =
      std::max<Index>(0, shape.front() - 2 * options_.haloLayers * group.filledBlocks);
  }
  return shape;
}

std::size_t PartitionLayout::axesOf(const GroupSummary& group) const
{
  const Shape shape = withoutHalos(group);
  const std::size_t all = shape.size();
  if (options_.axes != 0 || all == 1)
  {
    return std::max<std::size_t>(options_.axes, 1);
  }
  const std::optional<std::size_t> declared = declaredComponentAxes(group);
  if (all - declared.value_or(1) > 3)
  {
    fail(group, text("has the shape ", toString(shape), ", with too many axes; ", layoutAdvice));
  }
  if (declared || all == 4)
  {
    return all - declared.value_or(1);
  }

  const Shape rest = firstAxes(shape, all - 1);
  const auto isShown = [](const Shape& axes, const std::set<Shape>& shapes)
  {
    return axes.size() > 1 && cellsBetween(axes) != axes &&
      shapes.count(cellsBetween(axes)) + shapes.count(pointsAround(axes)) > 0;
  };
  const bool showsComponents = shapes_.count(rest) > 0 || isShown(rest, shapes_);
  const bool showsAxis =
    shapesLessLast_.count(shape) > 0 || isShown(shape, shapes_) || isShown(shape, shapesLessLast_);
  if (showsComponents && showsAxis)
  {
    fail(group,
      text("has the shape ", toString(shape), ", and the other groups leave open whether its last ",
        "extent is an axis or components; the selected are ", shapesOf(selected_), "; ",
        layoutAdvice));
  }
  const Index last = shape.back();
  const bool isUsualCount = last == 1 || last == 3 || last == 6 || last == 9;
  return showsComponents || (isUsualCount && !showsAxis) ? all - 1 : all;
}

PartitionLayout::Groups PartitionLayout::coordinateCandidates() const
{
  const std::string& wanted = options_.coordinates;
  const bool isAuto = wanted.empty() || wanted == "Auto";
  Groups candidates;
  for (const GroupSummary& group : file_.groups)
  {
    const bool isUsable =
      couldBeCoordinates(group) && group.shape.size() > 1 && group.shape.back() > 1;
    if (isAuto ? hasNameOfCoordinates(group) && (isUsable || !group.fault.empty())
               : wanted == group.name || wanted == group.path)
    {
      candidates.push_back(&group);
    }
  }
  if (wanted == "None" || (candidates.empty() && (isAuto || selected_.empty())))
  {
    return {};
  }
  if (candidates.empty())
  {
    throw Error(file_.path, wanted, "is not a partition group; check Coordinates");
  }
  Groups chosen;
  std::set_intersection(candidates.begin(), candidates.end(), selected_.begin(), selected_.end(),
    std::back_inserter(chosen));
  return chosen.empty() ? candidates : chosen;
}

void PartitionLayout::follow(const GroupSummary* leader, std::size_t axes)
{
  leader_ = leader;
  points_ = firstAxes(withoutHalos(*leader), axes);
}

void PartitionLayout::followCoordinates(const GroupSummary& group)
{
  if (!group.fault.empty())
  {
    throw Error(group.fault + "; these are the coordinates, unless Coordinates is set otherwise");
  }
  const std::size_t axes = std::max<std::size_t>(group.shape.size() - 1, 1);
  if (!couldBeCoordinates(group) || (options_.axes > 1 && options_.axes != axes))
  {
    fail(group,
      text("has the shape ", toString(group.shape), ", which is not that of coordinates for ",
        options_.axes > 1 ? text("a grid of ", options_.axes, " axes") : "points or a grid",
        "; change Coordinates or Layout"));
  }
  coordinates_ = &group;
  follow(&group, axes);
}

void PartitionLayout::followLargest()
{
  Groups sound;
  std::copy_if(selected_.begin(), selected_.end(), std::back_inserter(sound),
    [this](const GroupSummary* group)
    { return group->fault.empty() && group->shape.size() >= options_.axes; });
  const bool allPerRank = std::all_of(
    sound.begin(), sound.end(), [](const GroupSummary* group) { return group->hasOneRowPerRank; });

  for (const GroupSummary* group : sound)
  {
    const std::size_t axes = axesOf(*group);
    const Shape points = firstAxes(withoutHalos(*group), axes);
    // One row for each rank is a value of that rank, unless it is plainly a plane of a grid.
    const auto isCellData = [&](const GroupSummary* other)
    { return startsWith(withoutHalos(*other), cellsBetween(points)); };
    const bool canLead = !group->hasOneRowPerRank ||
      (allPerRank && (axes > 1 || options_.axes == 1)) ||
      (axes > 1 && std::any_of(sound.begin(), sound.end(), isCellData));
    if (canLead && (leader_ == nullptr || volume(points) > volume(points_)))
    {
      follow(group, axes);
    }
  }
}

void PartitionLayout::fail(const GroupSummary& group, const std::string& cause) const
{
  throw Error(file_.path, group.path, cause);
}

} // namespace simhdf::h5c
