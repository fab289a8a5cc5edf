#include "Readers/Pencil/Hdf5/Hdf5Snapshot.h"

#include "Library/Base/Limits.h"
#include "Readers/Pencil/Hdf5/DatasetComponents.h"
#include "Readers/Pencil/Hdf5/Hdf5Grid.h"
#include "Readers/Pencil/Run/RunFolder.h"

namespace simhdf::pencil
{
namespace
{

/// The shape of a box in a file: z, y, x.
Shape storedShape(const Box& box)
{
  return shapeOf(box.slab());
}

/// Snapshots written with `lomit_add_data`, and time averages, leave their grid to grid.h5.
std::optional<h5::Group> runGridFor(const InputFile& file, const Shape& shape)
{
  const std::optional<std::string> path = findRunFile(file.path(), "grid.h5");
  const std::optional<h5::Group> root = path ? std::optional(file.openOther(*path)) : std::nullopt;
  if (!root || !hasSoundGrid(*root))
  {
    return std::nullopt;
  }
  const GridSizes sizes = sizesIn(root->group("settings"));
  return storedShape(sizes.interior.grown(sizes.ghosts)) == shape ? root : std::nullopt;
}

/// Whether data of this shape has points outside the box that `grid` describes.
bool reachesIntoGhosts(const h5::Group& file, const Shape& shape)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const std::vector<double> along = file.dataset(text("grid/", "xyz"[axis])).numbers();
    const std::optional<h5::Dataset> corner = file.findDataset(text("grid/O", "xyz"[axis]));
    // A shifted origin puts the first interior point up to half a step outside.
    if (corner && along.size() > 1 && static_cast<Index>(along.size()) == shape[2 - axis] &&
      along[0] + 0.75 * (along[1] - along[0]) < corner->number())
    {
      return true;
    }
  }
  return false;
}

std::vector<h5::Dataset> threeAxisMembers(const h5::Group& data, std::size_t most)
{
  std::vector<h5::Dataset> members;
  for (const std::string& name : data.memberNames())
  {
    if (members.size() < most && data.kindOf(name) == h5::Kind::Dataset &&
      data.dataset(name).shape().size() == 3)
    {
      members.push_back(data.dataset(name));
    }
  }
  return members;
}

/// Gives the root of the file that describes the grid, if any does.
std::optional<h5::Group> describeSeparate(const InputFile& file, Snapshot& snapshot)
{
  const h5::Group& root = file.root();
  const h5::Group data = root.group("data");
  // Two are looked at, so that one damaged variable does not decide the shape of the others.
  const std::vector<h5::Dataset> samples = threeAxisMembers(data, 2);
  if (samples.empty())
  {
    data.fail("has no variable with three axes, so this snapshot has no data");
  }
  const h5::Dataset& first = samples.front();
  std::optional<h5::Group> described =
    root.has("settings") || root.has("grid") ? root : runGridFor(file, first.shape());
  if (!described || !described->has("settings"))
  {
    if (described && reachesIntoGhosts(*described, first.shape()))
    {
      root.placeOf("settings").fail("is missing, so the width of the ghost zones is not known");
    }
    snapshot.interior = Box::ofSize(first.shape()[2], first.shape()[1], first.shape()[0]);
    return described;
  }

  const GridSizes sizes = sizesIn(described->group("settings"));
  snapshot.interior = sizes.interior;
  snapshot.solverGhosts = sizes.ghosts > 0 ? sizes.ghosts : snapshot.solverGhosts;
  for (const Index ghosts : {sizes.ghosts, Index{0}})
  {
    snapshot.ghosts = ghosts;
    const auto fits = [&](const h5::Dataset& sample)
    { return sample.shape() == storedShape(sizes.interior.grown(ghosts)); };
    if (std::any_of(samples.begin(), samples.end(), fits))
    {
      return described;
    }
  }
  first.fail(text("has the shape ", toString(first.shape()), ", but settings give ",
    toString(storedShape(sizes.interior.grown(sizes.ghosts))), ", or ",
    toString(storedShape(sizes.interior)), " without ghosts"));
}

void describeIndexed(const h5::Group& root, Snapshot& snapshot)
{
  const h5::Dataset data = root.dataset("data");
  const Shape& shape = data.shape();
  if (shape.size() != 4 && shape.size() != 7)
  {
    data.fail("has the shape " + toString(shape) +
      ", not (variables, nz, ny, nx) or (pz, py, px, variables, nz, ny, nx)");
  }
  snapshot.interior = shape.size() == 4
    ? Box::ofSize(shape[3], shape[2], shape[1])
    : Box::ofSize(shape[2] * shape[6], shape[1] * shape[5], shape[0] * shape[4]);
  if (root.has("ghost"))
  {
    // Each variable checks all three ghost datasets when it is read.
    const Shape zone = root.dataset("ghost/x").shape();
    snapshot.ghosts = zone.empty() ? 0 : zone.back();
    snapshot.solverGhosts = snapshot.ghosts > 0 ? snapshot.ghosts : snapshot.solverGhosts;
  }
  if (const std::optional<h5::Group> settings = root.findGroup("settings"))
  {
    const GridSizes sizes = sizesIn(*settings);
    if (sizes.interior != snapshot.interior)
    {
      data.fail(text("has the shape ", toString(shape), ", but settings give a grid of ",
        toString(storedShape(sizes.interior))));
    }
    snapshot.solverGhosts = sizes.ghosts > 0 ? sizes.ghosts : snapshot.solverGhosts;
  }
}

bool isIndexed(const h5::Group& root)
{
  return root.kindOf("data") == h5::Kind::Dataset;
}

void describeGrid(const InputFile& file, const Run& run, Snapshot& snapshot)
{
  const h5::Group& root = file.root();
  if (!root.has("data"))
  {
    root.placeOf("data").fail("is missing, as is /part: this is not a snapshot with data");
  }
  std::optional<h5::Group> described = root;
  if (isIndexed(root))
  {
    describeIndexed(root, snapshot);
  }
  else
  {
    described = describeSeparate(file, snapshot);
  }
  if (snapshot.interior.empty())
  {
    root.placeOf("data").fail("has no points");
  }
  constexpr Index longest = limits::valuesInDescription;
  if (!Box::ofSize(longest, longest, longest).contains(snapshot.interior))
  {
    root.placeOf("data").fail(text("has an axis with more points than the limit of ", longest));
  }
  snapshot.axes =
    axesIn(described ? described->findGroup("grid") : std::nullopt, snapshot.interior);

  const h5::Group names = root.group(isIndexed(root) ? "tags" : "data");
  const std::optional<h5::Dataset> evolved = root.findDataset("settings/mvar");
  snapshot.variables = variablesOf(
    names.memberNames(), evolved ? std::optional(evolved->integer()) : std::nullopt, run);
  if (snapshot.variables.empty())
  {
    names.fail("names no variable");
  }
  // It has one value for each rank, and all are the same.
  const std::optional<h5::Dataset> shear = root.findDataset("persist/shear_delta_y");
  if (shear && shear->size() > 0)
  {
    snapshot.shearOffset = shear->numbers().front();
  }
}

std::vector<Unit> unitsIn(const h5::Group& root)
{
  std::vector<Unit> units;
  const std::optional<h5::Group> group = root.groupIfAny("unit");
  for (const std::string& name : group ? group->memberNames() : std::vector<std::string>())
  {
    const h5::Dataset unit = group->dataset(name);
    units.push_back(
      unit.isText() ? Unit{name, std::nullopt, unit.text()} : Unit{name, unit.number(), ""});
  }
  return units;
}

/// The x zones have all the corners and edges that they can, then the y zones; z has bare faces.
void addGhostZones(const h5::Group& root, const Snapshot& snapshot, Index variable, Index count,
  std::vector<Patch>& patches)
{
  Box rest = snapshot.interior.grown(snapshot.ghosts);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    Box lower = rest;
    Box upper = rest;
    lower[axis].end = snapshot.interior[axis].begin;
    upper[axis].begin = snapshot.interior[axis].end;
    Shape shape = storedShape(lower);
    shape.insert(shape.begin(), {2, count});
    const auto zones = readerOf(root.dataset(text("ghost/", "xyz"[axis])), shape);
    patches.push_back({zones, {0, variable}, lower});
    patches.push_back({zones, {1, variable}, upper});
    rest[axis] = snapshot.interior[axis];
  }
}

std::vector<Patch> indexedPatches(
  const h5::Group& root, const Snapshot& snapshot, const std::string& name)
{
  std::vector<Patch> patches;
  const auto data = std::make_shared<const h5::SlabReader>(root.dataset("data"));
  const Shape& shape = data->dataset().shape();
  const Index count = shape.at(shape.size() - 4);
  const h5::Dataset tag = root.dataset("tags/" + name);
  const Index number = tag.integer();
  if (number < 1 || number > count)
  {
    tag.fail(text("is ", number, ", out of the range 1 to ", count, " of the variables in /data"));
  }

  if (shape.size() == 4)
  {
    patches.push_back({data, {number - 1}, snapshot.interior});
  }
  else if (shape[0] * shape[1] * shape[2] > limits::membersOfGroup)
  {
    data->dataset().fail(text("has more blocks than the limit of ", limits::membersOfGroup));
  }
  else
  {
    const Shape block(shape.begin() + 4, shape.end());
    for (const Slab& at : latticeCells(snapshot.interior.slab(), block))
    {
      patches.push_back(
        {data, {at[0].begin / block[0], at[1].begin / block[1], at[2].begin / block[2], number - 1},
          {{at[2], at[1], at[0]}}});
    }
  }
  if (root.has("ghost"))
  {
    addGhostZones(root, snapshot, number - 1, count, patches);
  }
  return patches;
}

std::vector<Patch> patchesOf(
  const h5::Group& root, const Snapshot& snapshot, const std::string& name)
{
  if (snapshot.holdsParticles)
  {
    return {wholeDataset(root.dataset("part/" + name), snapshot.interior, {true, false, false})};
  }
  if (isIndexed(root))
  {
    return indexedPatches(root, snapshot, name);
  }
  return {wholeDataset(
    root.dataset("data/" + name), snapshot.interior.grown(snapshot.ghosts), {true, true, true})};
}

} // namespace

bool isHdf5Snapshot(const h5::Group& root, bool liesInRun)
{
  if (const std::optional<h5::Group> data = root.groupIfAny("data"))
  {
    // Many other programs also name their groups `data` and `grid`.
    const bool hasMarks = root.has("settings/nghost") || root.has("unit") ||
      root.has("grid/dx_1") || root.has("grid/Ox");
    const bool isOfRun =
      hasMarks || (liesInRun && (root.has("settings") || root.has("grid") || root.has("time")));
    return isOfRun && !threeAxisMembers(*data, 1).empty();
  }
  return (root.has("data") && root.groupIfAny("tags")) || root.has("part/xp");
}

Snapshot describeHdf5Snapshot(const InputFile& file, const Run& run)
{
  const h5::Group& root = file.root();
  Snapshot snapshot;
  snapshot.path = file.path();
  snapshot.holdsParticles = root.has("part") && !root.has("data");
  if (snapshot.holdsParticles)
  {
    snapshot.interior = Box::ofSize(root.dataset("part/xp").size(), 1, 1);
    snapshot.variables = particleVariables(root.group("part").memberNames());
  }
  else
  {
    describeGrid(file, run, snapshot);
  }
  if (const std::optional<h5::Dataset> time = root.findDataset("time"))
  {
    snapshot.time = time->number();
  }
  snapshot.units = unitsIn(root);
  return snapshot;
}

Source openHdf5Snapshot(const InputFile& file, const Snapshot& snapshot)
{
  return [&](const std::vector<std::string>& names)
  {
    auto components = std::make_unique<DatasetComponents>();
    for (const std::string& name : names)
    {
      components->add(patchesOf(file.root(), snapshot, name));
    }
    return components;
  };
}

} // namespace simhdf::pencil
