#include "Readers/Pencil/Snapshot.h"

#include "Readers/Pencil/Run.h"

#include <algorithm>

namespace simhdf::pencil
{
namespace
{

struct Sizes
{
  Box interior;
  Index ghosts = 0;
};

Box boxOfShape(const Shape& shape)
{
  return Box::ofSize(shape[2], shape[1], shape[0]);
}

Sizes sizesIn(const h5::Group& settings)
{
  const auto read = [&](const std::string& name)
  {
    const h5::Dataset setting = settings.dataset(name);
    const Index value = setting.integer();
    if (value < (name == "nghost" ? 0 : 1) || value > INT32_MAX)
    {
      setting.fail(text("is ", value, ", which is not the size of a grid"));
    }
    return value;
  };
  const Sizes sizes{Box::ofSize(read("nx"), read("ny"), read("nz")), read("nghost")};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const std::string name{'m', "xyz"[axis]};
    const Index expected = sizes.interior[axis].size() + 2 * sizes.ghosts;
    if (settings.has(name) && read(name) != expected)
    {
      settings.placeOf(name).fail(
        text("is ", read(name), ", but the interior and nghost make ", expected));
    }
  }
  return sizes;
}

/// Snapshots written with `lomit_add_data`, and time averages, leave their grid to `grid.h5`. A run
/// that downsamples overwrites that with a mixture of two grids, so it is taken only if all agrees.
std::optional<h5::Group> runGridFor(const h5::Group& root, const Shape& shape)
{
  const std::optional<std::string> path = findRunFile(root.place().file, "grid.h5");
  if (!path)
  {
    return std::nullopt;
  }
  const h5::Group file = h5::openFile(*path);
  const Sizes sizes = sizesIn(file.group("settings"));
  bool agrees = storedShape(sizes.interior.grown(sizes.ghosts)) == shape;
  for (std::size_t axis = 0; axis < 3 && agrees; ++axis)
  {
    const std::vector<double> along = file.dataset(text("grid/", "xyz"[axis])).numbers();
    agrees = static_cast<Index>(along.size()) == shape[2 - axis] &&
      std::is_sorted(along.begin(), along.end());
  }
  return agrees ? std::optional(file) : std::nullopt;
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

void describeSeparate(const h5::Group& root, Snapshot& snapshot)
{
  const h5::Group data = root.group("data");
  // Two, so that one damaged variable does not decide for the others.
  const std::vector<h5::Dataset> samples = threeAxisMembers(data, 2);
  if (samples.empty())
  {
    data.fail("has no variable with three axes, so this snapshot has no data");
  }
  snapshot.variables = joinComponents(data.memberNames());
  const h5::Dataset& first = samples.front();
  const std::optional<h5::Group> described =
    root.has("settings") || root.has("grid") ? root : runGridFor(root, first.shape());
  snapshot.gridFile = described && described->has("grid") ? described->place().file : "";
  if (!described || !described->has("settings"))
  {
    if (described && reachesIntoGhosts(*described, first.shape()))
    {
      root.placeOf("settings").fail("is missing, so the width of the ghost zones is not known");
    }
    snapshot.interior = boxOfShape(first.shape());
    return;
  }

  const Sizes sizes = sizesIn(described->group("settings"));
  snapshot.interior = sizes.interior;
  for (const Index ghosts : {sizes.ghosts, Index{0}})
  {
    snapshot.ghosts = ghosts;
    const auto fits = [&](const h5::Dataset& sample)
    { return sample.shape() == storedShape(sizes.interior.grown(ghosts)); };
    if (std::any_of(samples.begin(), samples.end(), fits))
    {
      return;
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
  snapshot.variables = joinComponents(root.group("tags").memberNames());
  if (snapshot.variables.empty())
  {
    root.placeOf("tags").fail("names no variable");
  }
  snapshot.gridFile = root.has("grid") ? root.place().file : "";
  if (root.has("ghost"))
  {
    // Each variable checks all three ghost datasets when it is read.
    const Shape zone = root.dataset("ghost/x").shape();
    snapshot.ghosts = zone.empty() ? 0 : zone.back();
  }
  if (const std::optional<h5::Group> settings = root.findGroup("settings"))
  {
    if (const Box interior = sizesIn(*settings).interior; interior != snapshot.interior)
    {
      data.fail(text("has the shape ", toString(shape), ", but settings give a grid of ",
        toString(storedShape(interior))));
    }
  }
}

void describeParticles(const h5::Group& root, Snapshot& snapshot)
{
  std::vector<std::string> names = root.group("part").memberNames();
  const auto isPosition = [](const std::string& name)
  { return name == "xp" || name == "yp" || name == "zp"; };
  names.erase(std::remove_if(names.begin(), names.end(), isPosition), names.end());
  snapshot.variables = joinComponents(names);
}

Snapshot describe(const h5::Group& root)
{
  Snapshot snapshot;
  if (root.has("part") && !root.has("data"))
  {
    snapshot.kind = Snapshot::Kind::Particles;
    describeParticles(root, snapshot);
    return snapshot;
  }
  if (!root.has("data"))
  {
    root.placeOf("data").fail("is missing, as is /part: this is not a snapshot with data");
  }
  const bool isIndexed = root.kindOf("data") == h5::Kind::Dataset;
  snapshot.kind = isIndexed ? Snapshot::Kind::Indexed : Snapshot::Kind::Separate;
  (isIndexed ? describeIndexed : describeSeparate)(root, snapshot);
  if (snapshot.interior.empty())
  {
    root.placeOf("data").fail("has no points");
  }
  snapshot.isSheared = root.has("persist/shear_delta_y");
  const std::array<Axis, 3> axes = snapshot.axes(root);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    snapshot.lacksOneStepOfCircle[axis] = axes[axis].lacksOneStepOfCircle();
  }
  return snapshot;
}

} // namespace

Box Snapshot::withGhosts(Index layers) const
{
  Box box = interior.grown(layers);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    box[axis] = interior[axis].size() > 1 ? box[axis] : interior[axis];
  }
  return box;
}

std::array<Axis, 3> Snapshot::axes(const h5::Group& root) const
{
  std::optional<h5::Group> grid;
  if (!gridFile.empty())
  {
    grid = (gridFile == root.place().file ? root : h5::openFile(gridFile)).group("grid");
  }
  return {Axis(grid, 0, interior[0].size()), Axis(grid, 1, interior[1].size()),
    Axis(grid, 2, interior[2].size())};
}

const Variable* Snapshot::find(const std::string& name) const
{
  const auto found = std::find_if(
    variables.begin(), variables.end(), [&](const Variable& each) { return each.name == name; });
  return found != variables.end() ? &*found : nullptr;
}

const Variable* Snapshot::potentialOf(const std::string& name) const
{
  const bool isDerived = kind != Kind::Particles && find(name) == nullptr &&
    std::find(curlNames.begin(), curlNames.end(), name) != curlNames.end();
  const Variable* vector = isDerived ? find(name.substr(name.find('_') + 1)) : nullptr;
  return vector != nullptr && vector->components.size() == 3 ? vector : nullptr;
}

bool isPencilFile(const h5::Group& root)
{
  if (const std::optional<h5::Group> data = root.groupIfAny("data"))
  {
    const bool isOfRun = root.has("settings") || root.has("grid") || root.has("time");
    return isOfRun && !threeAxisMembers(*data, 1).empty();
  }
  return (root.has("data") && root.groupIfAny("tags")) || root.has("part/xp");
}

FileSummary summarizePencilFile(const h5::Group& root)
{
  FileSummary summary;
  Snapshot snapshot = describe(root);
  if (const std::optional<h5::Dataset> time = root.findDataset("time"))
  {
    summary.times = {checkedTime(time->number(), root.place().file)};
  }
  for (const Variable& variable : snapshot.variables)
  {
    summary.offers[PointArrays].push_back(variable.name);
  }
  std::copy_if(curlNames.begin(), curlNames.end(), std::back_inserter(summary.offers[PointArrays]),
    [&](const std::string& name) { return snapshot.potentialOf(name) != nullptr; });
  summary.offByDefault[PointArrays] = curlNames;
  summary.layout = std::move(snapshot);
  return summary;
}

Shape storedShape(const Box& box)
{
  return shapeOf(box.slab());
}

} // namespace simhdf::pencil
