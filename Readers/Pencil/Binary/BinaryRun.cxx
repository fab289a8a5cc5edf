#include "Readers/Pencil/Binary/BinaryRun.h"

#include "Library/Base/Limits.h"
#include "Readers/Pencil/Run/RunFolder.h"

#include <cmath>
#include <numeric>

namespace simhdf::pencil
{
namespace
{

namespace fs = std::filesystem;

/// Pencil's order of ranks, unless it follows a Morton curve.
std::array<Index, 3> usualPlace(Index rank, const Dimensions& whole)
{
  const auto [alongX, alongY, alongZ] = whole.ranks;
  const Index rest = rank / alongX;
  return {rank % alongX, whole.zIsSlowest ? rest % alongY : rest / alongZ,
    whole.zIsSlowest ? rest / alongY : rest % alongZ};
}

Index rankCount(const Dimensions& whole, const std::string& path)
{
  const Shape counts(whole.ranks.begin(), whole.ranks.end());
  const Index count = volume(counts);
  const Box places = Box::ofSize(counts[0], counts[1], counts[2]);
  if (count < 1 || count > limits::membersOfGroup || !whole.interior.contains(places))
  {
    throw Error(path, "",
      text("gives ", toString(counts), " ranks, which the grid cannot have, or more than ",
        limits::membersOfGroup));
  }
  return count;
}

/// Each rank's own dim.dat says where it is, and how large: in a downsampled snapshot, ranks can
/// differ in size. io_collect and io_mpi2 write no such files.
Decomposition readDecomposition(const fs::path& wholeFile, const Dimensions& whole, const Run& run)
{
  const Index count = rankCount(whole, wholeFile);
  Decomposition result{{}, std::vector<int>(count, Decomposition::allRanks)};
  // Until the end, this has each rank's size in the place of the next rank's start.
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    result.starts[axis].assign(
      whole.ranks[axis] + 1, whole.interior[axis].size() / whole.ranks[axis]);
    result.starts[axis][0] = 0;
  }
  const Box places = Box::ofSize(whole.ranks[0], whole.ranks[1], whole.ranks[2]);
  for (Index rank = 0; rank < count; ++rank)
  {
    const std::string path = wholeFile.parent_path() / text("proc", rank) / wholeFile.filename();
    const bool isDescribed = os::FileStamp::of(path).exists();
    if (!isDescribed && run.parameters.isSet("", "lmorton_curve"))
    {
      return {};
    }
    const Dimensions own = isDescribed ? parseDimensions(TextFile::read(path)) : Dimensions();
    const std::array<Index, 3> place = isDescribed ? own.ranks : usualPlace(rank, whole);
    if (!places[0].contains(place[0]) || !places[1].contains(place[1]) ||
      !places[2].contains(place[2]) ||
      result.ranks[result.fileAt(place)] != Decomposition::allRanks)
    {
      throw Error(path, "",
        text(isDescribed ? "gives" : "is missing, and the usual order gives",
          " this rank the place ", toString(Shape(place.begin(), place.end())),
          ", which is taken or outside the grid"));
    }
    result.ranks[result.fileAt(place)] = static_cast<int>(rank);
    for (std::size_t axis = 0; axis < 3 && isDescribed; ++axis)
    {
      result.starts[axis][place[axis] + 1] = own.interior[axis].size();
    }
  }
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    std::vector<Index>& starts = result.starts[axis];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    if (starts.back() != whole.interior[axis].size())
    {
      throw Error(wholeFile, "",
        text("gives ", whole.interior[axis].size(), " points along ", "xyz"[axis],
          ", but the ranks have ", starts.back()));
    }
  }
  return result;
}

/// The records are: the time and the coordinates; the spacings; the lengths; dx_1; and dx_tilde.
Axes readGridFile(const std::string& path, const Box& interior, Index ghosts)
{
  const RecordFile file(path);
  const Index count = coordinateCount(interior, ghosts);
  const std::optional<Record> first = file.firstRecord();
  if (!first || (first->bytes != 4 * (count + 4) && first->bytes != 8 * (count + 4)))
  {
    file.fail("does not fit the grid");
  }
  const ValueType real = first->bytes == 4 * (count + 4) ? ValueType::Float32 : ValueType::Float64;
  Axes axes = axesIn(file.reals(*first, 0, real, count + 1), 1, interior, ghosts, real);

  Record record = *first;
  const auto next = [&] { record = file.record(record.end, record.encoding, "the grid"); };
  next();
  next();
  for (const auto member : {&Axis::inverseSpacings, &Axis::stretching})
  {
    next();
    const Axes metric = axesIn(file.reals(record, 0, real, count), 0, interior, ghosts, real);
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      axes[axis].*member = interiorOf(metric[axis].coordinates, axes[axis].points);
    }
  }
  return axes;
}

/// Snapshots have their coordinates too, so a grid.dat that is missing or damaged is no error.
std::optional<Axes> readGrid(const std::string& wholeFile, const BinaryRun& run)
{
  for (const Decomposition& files : {Decomposition::oneFile(run.whole.interior), run.decomposition})
  {
    try
    {
      const auto axesOfFile = [&](std::size_t file) {
        return readGridFile(
          files.pathOf(file, wholeFile), files.interiorOf(file), run.whole.ghosts);
      };
      if (!files.ranks.empty())
      {
        return joinAxes(files, axesOfFile);
      }
    }
    catch (const Error&)
    {
      continue;
    }
  }
  return std::nullopt;
}

} // namespace

const Decomposition& BinaryRun::ranksFor(const std::string& file) const
{
  if (decomposition.ranks.empty())
  {
    throw Error(file, "",
      "has no known place in the grid: the ranks follow a Morton curve, and lack their dim.dat");
  }
  return decomposition;
}

std::shared_ptr<const BinaryRun> binaryRunOf(const InputFile& file, const Run& run, RunCache& cache)
{
  const fs::path path = placeInRun(file.path());
  const fs::path data = dataFolderOf(path.parent_path());
  const std::string suffix = seriesOf(path) == Series::Downsampled ? "_down.dat" : ".dat";
  const std::string dimensions = data / ("dim" + suffix);
  const std::string grid = data / "allprocs" / ("grid" + suffix);
  if (!os::FileStamp::of(dimensions).exists())
  {
    throw Error(file.path(), "",
      "is binary, and cannot be read outside its run's folders: \"" + dimensions + "\" is missing");
  }
  return cache.get<BinaryRun>("binary ", file, {dimensions, grid},
    [&]
    {
      BinaryRun result{parseDimensions(TextFile::read(dimensions)), {}, {}};
      result.decomposition = readDecomposition(dimensions, result.whole, run);
      result.axes = readGrid(grid, result);
      return result;
    });
}

std::vector<Unit> unitsOf(const Parameters& parameters)
{
  std::vector<Unit> units;
  const auto stored = [&](const std::string& name)
  {
    const std::optional<double> size = parameters.number("", "unit_" + name);
    if (size)
    {
      units.push_back({name, size, ""});
    }
    return size;
  };
  const std::optional<double> length = stored("length");
  const std::optional<double> velocity = stored("velocity");
  const std::optional<double> density = stored("density");
  stored("temperature");
  stored("magnetic");
  if (length && velocity && density)
  {
    const double mass = *density * *length * *length * *length;
    units.push_back({"mass", mass, ""});
    units.push_back({"time", *length / *velocity, ""});
    units.push_back({"energy", mass * *velocity * *velocity, ""});
    units.push_back({"flux", *density * *velocity * *velocity * *velocity, ""});
  }
  for (const std::string& system : parameters.start.namelist.values("init_pars", "unit_system"))
  {
    units.push_back({"system", std::nullopt, system});
  }
  return units;
}

Index coordinateCount(const Box& interior, Index ghosts)
{
  return interior[0].size() + interior[1].size() + interior[2].size() + 6 * ghosts;
}

Axes axesIn(
  const std::vector<double>& values, Index first, const Box& interior, Index ghosts, ValueType type)
{
  Axes axes;
  auto next = values.begin() + first;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    axes[axis].points = interior[axis].size();
    axes[axis].type = type;
    axes[axis].coordinates.assign(next, next + axes[axis].points + 2 * ghosts);
    next += axes[axis].points + 2 * ghosts;
  }
  return axes;
}

Axes joinAxes(
  const Decomposition& decomposition, const std::function<Axes(std::size_t)>& axesOfFile)
{
  Axes whole = axesOfFile(0);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    Axis& joined = whole[axis];
    const Index ghosts = (static_cast<Index>(joined.coordinates.size()) - joined.points) / 2;
    std::array<Index, 3> place{};
    for (place[axis] = 1; place[axis] < decomposition.countAlong(axis); ++place[axis])
    {
      const Axis own = axesOfFile(decomposition.fileAt(place))[axis];
      const auto append = [&](std::vector<double> Axis::*member, Index skipped)
      {
        (joined.*member).resize((joined.*member).size() - skipped);
        (joined.*member)
          .insert((joined.*member).end(), (own.*member).begin() + skipped, (own.*member).end());
      };
      append(&Axis::coordinates, ghosts);
      append(&Axis::inverseSpacings, 0);
      append(&Axis::stretching, 0);
      joined.points += own.points;
    }
  }
  return whole;
}

bool liesOn(const Axes& own, const Box& interior, const Axes& whole)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const double step = std::abs(whole[axis].meanSpacing());
    for (Index i = 0; i < interior[axis].size(); ++i)
    {
      const double expected = whole[axis].at(interior[axis].begin + i);
      if (!(std::abs(own[axis].at(i) - expected) <= 1e-6 * (std::abs(expected) + 100 * step)))
      {
        return false;
      }
    }
  }
  return true;
}

} // namespace simhdf::pencil
