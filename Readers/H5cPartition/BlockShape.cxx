#include "Readers/H5cPartition/BlockShape.h"

namespace simhdf::h5c
{
namespace
{

/// Whether the planes where writer ranks meet lie on each other, to within rounding.
bool repeatPlanes(const ArrayList& coordinates)
{
  double gap = 0;
  double step = 0;
  for (const StoredArray* array : coordinates)
  {
    gap += array->gapBetweenRanks;
    step += array->stepWithinRanks;
  }
  return gap < step / 1000;
}

BlockShape ledBy(const ArrayList& leaders, std::size_t axes, const PartitionOptions& options)
{
  BlockShape shape;
  shape.leader = leaders.front();
  shape.isGrid = axes > 1 && options.axes != 1;
  shape.trimming = {
    options.haloLayers, axes > 1 && (options.sharedPlanes || repeatPlanes(leaders))};
  shape.points = shape.trimming.shapeOf(*shape.leader);
  shape.points.resize(axes);
  return shape;
}

/// `order` lists the coordinates by the axes of the stored arrays, fastest first.
BlockShape onAxes(
  const ArrayList& lines, const std::vector<std::size_t>& order, const PartitionOptions& options)
{
  const std::size_t slowest = std::min(order.back(), lines.size() - 1);
  BlockShape shape = ledBy({lines[slowest]}, order.size(), options);
  shape.hasAxes = true;
  for (std::size_t axis = 0; axis < order.size(); ++axis)
  {
    const std::size_t line = order[axis];
    // Only the axis that the writer ranks have divided has halos.
    const Trimming trimming = line == slowest ? shape.trimming : Trimming();
    shape.points[order.size() - 1 - axis] =
      line < lines.size() ? volume(trimming.shapeOf(*lines[line])) : 1;
    shape.order.directions[axis] = line;
  }
  shape.order.directions[2] = 3 - order[0] - order[1];
  return shape;
}

/// The ways in which arrays may be stored on these axes, the usual one first: with x last or first,
/// and with or without an axis of one point.
std::vector<std::vector<std::size_t>> ordersOf(const ArrayList& lines, std::size_t axesWanted)
{
  std::vector<std::size_t> all;
  std::vector<std::size_t> longOnes;
  for (std::size_t line = 0; line < std::max(lines.size(), axesWanted); ++line)
  {
    all.push_back(line);
    if (line < lines.size() && volume(lines[line]->shape) > 1)
    {
      longOnes.push_back(line);
    }
  }
  std::vector<std::vector<std::size_t>> orders;
  for (const auto& order : {all, longOnes, std::vector(all.rbegin(), all.rend()),
         std::vector(longOnes.rbegin(), longOnes.rend())})
  {
    if (order.size() > 1 && (axesWanted == 0 || order.size() == axesWanted))
    {
      orders.push_back(order);
    }
  }
  return orders;
}

/// How strongly an array speaks for a shape. The arrays of a cube also start with the length of its
/// axes, so a table on particles speaks least. One that makes no usual tuple settles the matter.
Index evidenceFor(const BlockShape& shape, const StoredArray& array)
{
  const Fit fit = shape.fitOf(array);
  if (!fit.isOnMesh())
  {
    return 0;
  }
  if (!shape.isGrid)
  {
    return isOneLine(array) ? 5 : 1;
  }
  constexpr Index settling = 1 << 20;
  const Index tuple = volume(Shape(array.shape.begin() + 1, array.shape.end()));
  return (fit.place == Fit::Faces ? 2 : 1 + static_cast<Index>(shape.points.size())) *
    (tuple == 2 || isUsualComponentCount(tuple) ? 1 : settling);
}

/// The shape that the arrays speak for most, or the first.
std::optional<BlockShape> bestFitting(std::vector<BlockShape> shapes, const ArrayList& arrays)
{
  std::optional<BlockShape> best;
  Index bestScore = -1;
  for (BlockShape& shape : shapes)
  {
    Index score = 0;
    for (std::size_t i = 0; i < arrays.size() && shapes.size() > 1; ++i)
    {
      score += evidenceFor(shape, *arrays[i]);
    }
    if (score > bestScore)
    {
      bestScore = score;
      best = std::move(shape);
    }
  }
  return best;
}

bool allowsAxes(const PartitionOptions& options, std::size_t axes)
{
  return options.axes <= 1 || options.axes == axes;
}

std::vector<BlockShape> shapesOfOneArray(const StoredArray& array, const PartitionOptions& options)
{
  const std::size_t axes = std::max<std::size_t>(array.shape.size(), 2) - 1;
  std::vector<BlockShape> shapes;
  if (couldBeCoordinates(array) && allowsAxes(options, axes))
  {
    shapes.push_back(ledBy({&array}, axes, options));
  }
  if (array.mayHaveComponentsFirst() && allowsAxes(options, axes))
  {
    BlockShape& shape = shapes.emplace_back(ledBy({&array}, axes, options));
    shape.points.assign(array.shape.begin() + 1, array.shape.end());
    shape.hasComponentsFirst = true;
  }
  return shapes;
}

std::vector<BlockShape> shapesOfSiblings(const ArrayList& given, const PartitionOptions& options)
{
  const Shape& first = given.front()->shape;
  const auto all = [&](const auto& holds)
  { return std::all_of(given.begin(), given.end(), holds); };
  if (given.size() > 3 ||
    !all([](const StoredArray* array) { return !array->isComplex && array->shape.size() <= 3; }))
  {
    return {};
  }
  const bool areAlike = all([&](const StoredArray* array) { return array->shape == first; });
  const bool areLines = all([](const StoredArray* array) { return isOneLine(*array); });
  std::vector<BlockShape> shapes;
  if (areAlike && areLines && options.axes <= 1 && !first.empty() && first.front() == volume(first))
  {
    shapes.push_back(ledBy(given, 1, options));
  }
  if (areAlike && first.size() > 1 && allowsAxes(options, first.size()))
  {
    shapes.push_back(ledBy(given, first.size(), options));
  }
  if (areLines && options.axes != 1)
  {
    for (const std::vector<std::size_t>& order : ordersOf(given, options.axes))
    {
      shapes.push_back(onAxes(given, order, options));
    }
  }
  return shapes;
}

std::vector<BlockShape> possibleShapes(
  const Coordinates& coordinates, const PartitionOptions& options)
{
  const ArrayList& given = coordinates.arrays;
  std::vector<BlockShape> shapes = given.size() == 1 ? shapesOfOneArray(*given.front(), options)
                                                     : shapesOfSiblings(given, options);
  for (BlockShape& shape : shapes)
  {
    shape.coordinates = coordinates;
  }
  // A scalar z is the height of a plane of a grid, but says nothing of particles.
  if (given.size() == 3 && given[2]->isScalar() && given[0]->shape == given[1]->shape &&
    !given[0]->isScalar() && !coordinates.isNamed)
  {
    const std::vector<BlockShape> flat = possibleShapes({{given[0], given[1]}}, options);
    std::copy_if(flat.begin(), flat.end(), std::inserter(shapes, shapes.begin()),
      [](const BlockShape& shape) { return !shape.hasAxes; });
  }
  return shapes;
}

} // namespace

Box BlockShape::box() const
{
  Box box = Box::ofSize(points.empty() ? 0 : 1, 1, 1);
  for (std::size_t axis = 0; axis < points.size(); ++axis)
  {
    box[order.directions[axis]].end = points[points.size() - 1 - axis];
  }
  return box;
}

Shape BlockShape::cells() const
{
  return cellsBetween(points);
}

Fit BlockShape::fitOf(const StoredArray& array) const
{
  if (coordinates.has(array))
  {
    return {Fit::IsCoordinates, trimming};
  }
  if (!array.isSound() || array.isScalar())
  {
    return {array.isSound() ? Fit::Field : Fit::Nowhere};
  }
  // As many points as writer ranks is chance, unless each rank has exactly one.
  const bool onlyPerRank = array.hasOneRowPerRank &&
    (leader == nullptr || (points.size() == 1 && !leader->hasOneRowPerRank));
  if (leader != nullptr && !onlyPerRank)
  {
    // Only what lies on the planes between the ranks can be stored twice.
    const Trimming unshared{trimming.haloLayers};
    const auto fits = [&](Trimming rows, const Shape& shape)
    { return startsWith(rows.shapeOf(array), shape); };
    if (fits(trimming, points) || fits(unshared, points))
    {
      return {Fit::Points, fits(trimming, points) ? trimming : unshared};
    }
    if (isGrid && fits(unshared, cells()))
    {
      return {Fit::Cells, unshared};
    }
    for (std::size_t axis = 0; isGrid && axis < points.size(); ++axis)
    {
      Shape faces = cells();
      faces[axis] = points[axis];
      if (const Trimming rows = axis == 0 && fits(trimming, faces) ? trimming : unshared;
          fits(rows, faces))
      {
        return {Fit::Faces, rows, points.size() - 1 - axis};
      }
    }
    if (const Shape rest(array.shape.begin() + 1, array.shape.end());
        array.mayHaveComponentsFirst() && (rest == points || (isGrid && rest == cells())))
    {
      return {rest == points ? Fit::Points : Fit::Cells, {}, 0, true};
    }
  }
  return {array.hasOneRowPerRank ? Fit::Field : Fit::Nowhere};
}

std::string BlockShape::whyNoFit(const StoredArray& array) const
{
  if (leader == nullptr)
  {
    return "has the shape " + toString(array.shape) + ", with too few axes; change Layout";
  }
  const Trimming unshared{trimming.haloLayers};
  const bool wouldFitShared = isGrid && !trimming.sharedPlanes &&
    startsWith(Trimming{trimming.haloLayers, true}.shapeOf(array), points);
  return text("has the shape ", toString(unshared.shapeOf(array)),
    ", which does not fit the points ", toString(points),
    isGrid ? " or the cells " + toString(cells()) : "", " of ",
    shapesOf(coordinates.arrays.empty() ? ArrayList{leader} : coordinates.arrays),
    wouldFitShared ? "; set SharedPlanes if the writer ranks repeat a plane"
                   : "; take one of the two out of Groups, or change Layout or Coordinates");
}

BlockShape shapeFromCoordinates(const std::string& file, const Coordinates& coordinates,
  const ArrayList& arrays, const PartitionOptions& options)
{
  for (const StoredArray* array : coordinates.arrays)
  {
    if (!array->isSound())
    {
      throw Error(
        array->fault + "; these are the coordinates, unless Coordinates is set otherwise");
    }
  }
  std::optional<BlockShape> shape = bestFitting(possibleShapes(coordinates, options), arrays);
  if (!shape)
  {
    throw Error(file, coordinates.arrays.front()->path,
      text(shapesOf(coordinates.arrays), " cannot be the coordinates of ",
        options.axes > 1 ? text("a grid of ", options.axes, " axes")
                         : (options.axes == 1 ? "points" : "points or a grid"),
        "; change Coordinates or Layout"));
  }
  return std::move(*shape);
}

std::string shapesOf(const ArrayList& arrays)
{
  std::vector<std::string> shapes;
  for (const StoredArray* array : arrays)
  {
    shapes.push_back(array->name + ' ' + toString(array->shape));
  }
  return quotedList(shapes);
}

Shape cellsBetween(Shape points)
{
  for (Index& size : points)
  {
    size -= size > 1 ? 1 : 0;
  }
  return points;
}

} // namespace simhdf::h5c
