#include "Readers/Pencil/Slices/SliceSeries.h"

#include "Library/Base/Times.h"
#include "Readers/Pencil/Binary/BinarySlices.h"
#include "Readers/Pencil/Binary/BinarySnapshot.h"
#include "Readers/Pencil/Hdf5/Hdf5Slices.h"
#include "Readers/Pencil/Run/RunFolder.h"

#include <cmath>
#include <set>

namespace simhdf::pencil
{
namespace
{

namespace fs = std::filesystem;

Axes axesForBinarySlices(
  const InputFile& file, const Run& run, const BinaryRun& binary, RunCache& cache)
{
  if (binary.axes)
  {
    return *binary.axes;
  }
  const fs::path data = dataFolderOf(placeInRun(file.path()).parent_path());
  const std::vector<std::string> snapshots = snapshotsIn(data);
  if (snapshots.empty())
  {
    throw Error(file.path(), "",
      "has no grid, and \"" + data.string() + "\" has neither a sound grid.dat nor a snapshot");
  }
  os::FileWatch unused;
  return describeBinarySnapshot(InputFile(snapshots.front(), unused), run, cache).axes;
}

/// A restart that moves a plane to other ranks leaves the old ranks' files as they are. The other
/// files show which of their frames it has superseded.
void dropFramesLeftBehind(std::vector<SliceFile>& files)
{
  std::set<double> superseded;
  std::map<std::pair<std::string, std::string>, int> places;
  for (const SliceFile& file : files)
  {
    superseded.insert(file.superseded.begin(), file.superseded.end());
    ++places[{file.common.field, file.common.plane}];
  }
  for (SliceFile& file : files)
  {
    while (places[{file.common.field, file.common.plane}] > 1 && !file.frames.empty() &&
      superseded.count(file.frames.back().first) > 0)
    {
      file.frames.pop_back();
    }
  }
}

Index nearestPoint(const Axis& axis, double coordinate)
{
  Index nearest = 0;
  for (Index i = 1; i < axis.points; ++i)
  {
    nearest =
      std::abs(axis.at(i) - coordinate) < std::abs(axis.at(nearest) - coordinate) ? i : nearest;
  }
  return nearest;
}

} // namespace

Source PlaneState::open(const InputFile& file) const
{
  return [this, &file](const std::vector<std::string>& fields)
  {
    std::vector<const SliceFrame*> wanted;
    for (const std::string& field : fields)
    {
      const auto isWanted = [&](const SliceFrame& frame) { return frame.field == field; };
      wanted.push_back(&*std::find_if(frames.begin(), frames.end(), isWanted));
    }
    return wanted.front()->isBinary() ? openBinaryFrames(file, wanted)
                                      : openHdf5Frames(file, wanted, snapshot.interior);
  };
}

SliceSeries::SliceSeries(const InputFile& file, const Run& run, RunCache& cache)
{
  const std::string path = placeInRun(file.path());
  if (!os::FileStamp::of(path).exists())
  {
    throw Error(file.path(), "", "is missing");
  }
  if (parseBinarySliceName(path))
  {
    const std::shared_ptr<const BinaryRun> binary = binaryRunOf(file, run, cache);
    files_ = scanBinarySlices(file, *binary);
    dropFramesLeftBehind(files_);
    grid_.axes = axesForBinarySlices(file, run, *binary, cache);
  }
  else if (parseHdf5SliceName(path))
  {
    files_ = scanHdf5Slices(file);
    grid_.axes = axesForHdf5Slices(file);
  }
  else
  {
    throw Error(file.path(), "",
      "is not named as the slice of a plane: FIELD_PLANE.h5 or slice_FIELD.PLANE, where PLANE is "
      "one of " +
        quotedList(planeNames));
  }
  addSidesOfBox(grid_.axes, run.parameters);
  grid_.interior = Box::ofSize(grid_.axes[0].points, grid_.axes[1].points, grid_.axes[2].points);

  std::set<std::string> fields;
  for (const SliceFile& each : files_)
  {
    fields.insert(each.common.field);
    for (const auto& [time, address] : each.frames)
    {
      times_.push_back(time);
    }
  }
  variables_ = joinSliceComponents({fields.begin(), fields.end()}, run);
  for (const std::string& plane : planeNames)
  {
    const auto isOnPlane = [&](const SliceFile& each) { return each.common.plane == plane; };
    if (std::any_of(files_.begin(), files_.end(), isOnPlane))
    {
      planes_.push_back(plane);
    }
  }
  std::sort(times_.begin(), times_.end());
  times_.erase(std::unique(times_.begin(), times_.end(), isSameTime), times_.end());
  if (!times_.empty() && isUnfinished(times_.back()))
  {
    times_.pop_back();
  }
  if (times_.empty())
  {
    throw Error(file.path(), "", "has no finished frame yet");
  }
}

std::optional<SliceFrame> SliceSeries::frameAt(
  const std::string& plane, const std::string& field, double time) const
{
  const SliceFile* latest = nullptr;
  std::pair<double, Index> found;
  for (const SliceFile& file : files_)
  {
    if (file.common.plane != plane || file.common.field != field)
    {
      continue;
    }
    const auto frame = std::partition_point(file.frames.begin(), file.frames.end(),
      [time](const auto& each) { return isEarlier(each.first, time); });
    // Where a restart has moved the plane to other ranks, theirs are the files written last.
    const auto changed = [](const SliceFile& each)
    { return os::FileStamp::of(each.common.path).changed; };
    if (frame != file.frames.end() && isSameTime(frame->first, time) &&
      (latest == nullptr || changed(file) > changed(*latest)))
    {
      latest = &file;
      found = *frame;
    }
  }
  if (latest == nullptr)
  {
    return std::nullopt;
  }
  SliceFrame frame = latest->common;
  std::tie(frame.time, frame.address) = found;
  return frame;
}

bool SliceSeries::isUnfinished(double time) const
{
  for (const SliceFile& file : files_)
  {
    if (file.unfinished && isSameTime(*file.unfinished, time))
    {
      return true;
    }
  }
  // Pencil writes one file after another, so it may be between the components of a vector.
  for (const std::string& plane : planes_)
  {
    for (const Variable& variable : variables_)
    {
      if (frameAt(plane, variable.components.front(), time) &&
        !frameAt(plane, variable.components.back(), time))
      {
        return true;
      }
    }
  }
  return false;
}

PlaneState SliceSeries::planeAt(const InputFile& file, const std::string& plane, double time) const
{
  PlaneState state{plane, {}, {}, {}};
  Snapshot& snapshot = state.snapshot;
  for (const Variable& variable : variables_)
  {
    std::vector<SliceFrame> frames;
    for (const std::string& field : variable.components)
    {
      if (std::optional<SliceFrame> frame = frameAt(plane, field, time))
      {
        frames.push_back(std::move(*frame));
      }
    }
    if (frames.size() == variable.components.size())
    {
      snapshot.variables.push_back(variable);
      state.frames.insert(state.frames.end(), frames.begin(), frames.end());
    }
    else if (!frames.empty())
    {
      throw Error(frames.front().path, "",
        text("has a frame at the time ", time, ", which another component of ", variable.name,
          " lacks"));
    }
  }
  if (state.frames.empty())
  {
    return state;
  }
  const SliceFrame& first = state.frames.front();
  const double position =
    first.isBinary() ? positionOfBinaryFrame(first) : positionOfHdf5Frame(file, first);
  if (!std::isfinite(position))
  {
    throw Error(first.path, "position", text("is ", position, ", not a finite number"));
  }
  const std::size_t normal = normalOf(plane);
  state.corner[normal] = nearestPoint(grid_.axes[normal], position);
  snapshot.path = first.path;
  snapshot.axes = grid_.axes;
  snapshot.axes[normal] = {1, grid_.axes[normal].type, {position}, {}, {}, {}};
  snapshot.interior = grid_.interior;
  snapshot.interior[normal] = {0, 1};
  return state;
}

std::vector<PlaneState> SliceSeries::planesAt(
  const InputFile& file, std::size_t position, const Selection& selection) const
{
  std::vector<PlaneState> states;
  for (const std::string& plane : selection.names(Blocks))
  {
    states.push_back(planeAt(file, plane, times_.at(position)));
  }
  return states;
}

bool hasNameOfSlice(const std::string& path)
{
  return parseHdf5SliceName(path) || parseBinarySliceName(path);
}

bool isSliceFile(const InputFile& file)
{
  const fs::path path = placeInRun(file.path());
  if (parseBinarySliceName(path))
  {
    return findRunFile(path, "dim.dat") &&
      (path.parent_path().filename() == "allprocs" || RecordFile(path).firstRecord());
  }
  return parseHdf5SliceName(path) && isHdf5Slice(file.root());
}

std::optional<std::string> findSliceFile(const std::string& folder)
{
  const fs::path data = dataFolderOf(folder);
  std::vector<fs::path> places = foldersOfFiles(data);
  places.insert(places.begin(), data / "slices");
  for (const fs::path& place : places)
  {
    for (const std::string& name : namesIn(place))
    {
      if (hasNameOfSlice(name))
      {
        return place / name;
      }
    }
  }
  return std::nullopt;
}

} // namespace simhdf::pencil
