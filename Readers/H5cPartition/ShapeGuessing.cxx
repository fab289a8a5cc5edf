#include "Readers/H5cPartition/ShapeGuessing.h"

namespace simhdf::h5c
{
namespace
{

constexpr const char* layoutAdvice = "set Layout to Points, Grid2D or Grid3D";

Shape firstAxes(const Shape& shape, std::size_t count)
{
  return {shape.begin(), shape.begin() + static_cast<std::ptrdiff_t>(count)};
}

Shape pointsAround(Shape cells)
{
  for (Index& size : cells)
  {
    ++size;
  }
  return cells;
}

template <class Test>
ArrayList those(const ArrayList& arrays, const Test& test)
{
  ArrayList found;
  std::copy_if(arrays.begin(), arrays.end(), std::back_inserter(found), test);
  return found;
}

/// How many of the last axes are components, by the array's `attribute_type`.
std::optional<std::size_t> declaredComponentAxes(const StoredArray& array)
{
  const Shape& shape = array.shape;
  const Index last = shape.back();
  if (array.attributeType == "scalar")
  {
    return last == 1 ? 1 : 0;
  }
  if (array.attributeType == "tensor" && shape.size() > 2 && last == 3 && *(shape.end() - 2) == 3)
  {
    return 2;
  }
  const bool agrees = (array.attributeType == "vector" && (last == 2 || last == 3)) ||
    (array.attributeType == "tensor6" && last == 6) ||
    (array.attributeType == "tensor" && last == 9);
  return agrees ? std::optional<std::size_t>(1) : std::nullopt;
}

class Guesser
{
public:
  Guesser(const std::string& file, const ArrayList& all, const ArrayList& selected,
    const PartitionOptions& options)
    : file_(file)
    , options_(options)
    , selected_(those(selected,
        [&](const StoredArray* array)
        { return array->isSound() && !array->isScalar() && array->shape.size() >= options.axes; }))
  {
    // Beside partition groups, plain datasets are mostly parameters and logs, and have no say.
    const auto isBulkGroup = [](const StoredArray* array)
    { return array->isPartitioned && array->isBulk(); };
    const bool groupsDecide = std::any_of(selected_.begin(), selected_.end(), isBulkGroup);
    const auto hasSay = [&](const StoredArray* array)
    { return array->isPartitioned || !groupsDecide; };
    selected_ = those(selected_, hasSay);
    witnesses_ =
      those(all, [&](const StoredArray* array) { return array->isBulk() && hasSay(array); });
    for (const StoredArray* array : witnesses_)
    {
      for (const Shape& shape : {trimming(1).shapeOf(*array), trimming(2).shapeOf(*array)})
      {
        shapes_.insert(shape);
        shapesLessLast_.insert(firstAxes(shape, shape.size() - 1));
      }
    }
  }

  /// A grid that has arrays on its faces along two axes at least, and none on its points.
  std::optional<BlockShape> staggered(const ArrayList& selectedAsStored) const
  {
    for (const StoredArray* array : options_.axes == 1 ? ArrayList() : witnesses_)
    {
      // Each array is tried as that on the faces across x.
      const std::size_t axes = array->shape.size();
      if (axes < 2 || axes > 3 || (options_.axes != 0 && options_.axes != axes))
      {
        continue;
      }
      BlockShape shape = ledBy(*array, axes);
      Shape cells = Trimming{options_.haloLayers}.shapeOf(*array);
      --cells.back();
      shape.points = pointsAround(cells);
      if (volume(cells) > 0 && hasOtherFaces(cells) && holds(shape, selectedAsStored))
      {
        return shape;
      }
    }
    return std::nullopt;
  }

  BlockShape ofLargest() const
  {
    const bool allPerRank =
      std::all_of(selected_.begin(), selected_.end(), std::mem_fn(&StoredArray::hasOneRowPerRank));
    BlockShape best;
    for (const StoredArray* array : selected_)
    {
      BlockShape shape = ledBy(*array, axesOf(*array));
      // One row for each rank is a value of that rank, unless it is plainly a plane of a grid.
      const auto isCellData = [&](const StoredArray* other)
      { return startsWith(trimming(1).shapeOf(*other), shape.cells()); };
      const bool isGrid = shape.points.size() > 1;
      const bool canLead = !array->hasOneRowPerRank ||
        (allPerRank && (isGrid || options_.axes == 1)) ||
        (isGrid && std::any_of(selected_.begin(), selected_.end(), isCellData));
      if (canLead && (best.leader == nullptr || volume(shape.points) > volume(best.points)))
      {
        best = std::move(shape);
      }
    }
    return best.trimming.sharedPlanes ? withPointsAround(best) : best;
  }

private:
  Trimming trimming(std::size_t axes) const
  {
    return {options_.haloLayers, options_.sharedPlanes && axes > 1};
  }

  BlockShape ledBy(const StoredArray& array, std::size_t axes) const
  {
    BlockShape shape;
    shape.leader = &array;
    shape.trimming = trimming(axes);
    shape.points = firstAxes(shape.trimming.shapeOf(array), axes);
    shape.isGrid = axes > 1;
    return shape;
  }

  bool hasOtherFaces(const Shape& cells) const
  {
    for (std::size_t axis = 0; axis + 1 < cells.size(); ++axis)
    {
      Shape faces = cells;
      ++faces[axis];
      if (shapes_.count(faces) > 0)
      {
        return true;
      }
    }
    return false;
  }

  /// Whether the selection can be shown on this staggered grid. One array of faces that is selected
  /// by itself makes a grid of its own, and so does a larger array.
  bool holds(const BlockShape& shape, const ArrayList& selectedAsStored) const
  {
    const auto isFaces = [&](const StoredArray* array)
    { return shape.fitOf(*array).place == Fit::Faces; };
    const auto isOnMesh = [&](const StoredArray* array) { return shape.fitOf(*array).isOnMesh(); };
    const auto isLarger = [&](const StoredArray* array)
    { return !isOnMesh(array) && volume(array->shape) > volume(shape.points); };
    return std::any_of(selected_.begin(), selected_.end(), isOnMesh) &&
      std::none_of(selected_.begin(), selected_.end(), isLarger) &&
      !(selectedAsStored.size() == 1 && isFaces(selectedAsStored.front()));
  }

  /// Cells repeat no plane. So if only cell arrays are selected, a point array must set the shape.
  BlockShape withPointsAround(const BlockShape& shape) const
  {
    for (const StoredArray* array : witnesses_)
    {
      if (array->shape.size() >= shape.points.size())
      {
        if (BlockShape around = ledBy(*array, shape.points.size());
            around.fitOf(*shape.leader).place == Fit::Cells)
        {
          return around;
        }
      }
    }
    return shape;
  }

  std::size_t axesOf(const StoredArray& array) const
  {
    const Shape shape = trimming(2).shapeOf(array);
    const std::size_t all = shape.size();
    if (options_.axes != 0 || all == 1)
    {
      return std::max<std::size_t>(options_.axes, 1);
    }
    const bool isGridOfTensors = all == 5 && shape[3] == 3 && shape[4] == 3;
    const std::optional<std::size_t> declared = isGridOfTensors ? 2 : declaredComponentAxes(array);
    if (all - declared.value_or(1) > 3)
    {
      throw Error(file_, array.path,
        text("has the shape ", toString(shape), ", with too many axes; ", layoutAdvice));
    }
    if (declared || all == 4)
    {
      return all - declared.value_or(1);
    }

    const Shape rest = firstAxes(shape, all - 1);
    const auto hasCellsOrPointsIn = [](const Shape& axes, const std::set<Shape>& shapes)
    {
      return axes.size() > 1 && cellsBetween(axes) != axes &&
        shapes.count(cellsBetween(axes)) + shapes.count(pointsAround(axes)) > 0;
    };
    const bool showsComponents = shapes_.count(rest) > 0 || hasCellsOrPointsIn(rest, shapes_);
    const auto isGridOfOthers = [&](const Shape& axes)
    { return hasCellsOrPointsIn(axes, shapes_) || hasCellsOrPointsIn(axes, shapesLessLast_); };
    // Cells repeat no plane, so the array is also tried with all of its own.
    const bool showsAxis = shapesLessLast_.count(shape) > 0 || isGridOfOthers(shape) ||
      isGridOfOthers(trimming(1).shapeOf(array));
    if (showsComponents && showsAxis)
    {
      throw Error(file_, array.path,
        text("has the shape ", toString(shape), ", and the other arrays leave open whether its ",
          "last extent is an axis or components; the selected are ", shapesOf(selected_), "; ",
          layoutAdvice));
    }
    return showsComponents || (isUsualComponentCount(shape.back()) && !showsAxis) ? all - 1 : all;
  }

  const std::string& file_;
  const PartitionOptions& options_;
  ArrayList selected_;
  ArrayList witnesses_;
  /// The shapes of the witnesses, whole and without their last axis.
  std::set<Shape> shapes_;
  std::set<Shape> shapesLessLast_;
};

} // namespace

BlockShape guessShape(const std::string& file, const ArrayList& all, const ArrayList& selected,
  const ArrayList& needed, const PartitionOptions& options)
{
  ArrayList both = selected;
  both.insert(both.end(), needed.begin(), needed.end());
  const Guesser guesser(file, all, both, options);
  std::optional<BlockShape> staggered = guesser.staggered(
    needed.empty() ? those(selected, std::mem_fn(&StoredArray::isBulk)) : ArrayList());
  return staggered ? std::move(*staggered) : guesser.ofLargest();
}

} // namespace simhdf::h5c
