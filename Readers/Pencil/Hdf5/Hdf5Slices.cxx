#include "Readers/Pencil/Hdf5/Hdf5Slices.h"

#include "Library/Base/Limits.h"
#include "Readers/Common/FileSeries.h"
#include "Readers/Pencil/Hdf5/DatasetComponents.h"
#include "Readers/Pencil/Hdf5/Hdf5Grid.h"
#include "Readers/Pencil/Run/RunFolder.h"

namespace simhdf::pencil
{
namespace
{

namespace fs = std::filesystem;

SliceFile scanFile(const h5::Group& root, SliceFrame common)
{
  SliceFile file{std::move(common), {}, {}};
  // A new file is empty at first. Groups above `last` are left from before a restart.
  const std::optional<h5::Dataset> stored = root.findDataset("last");
  const Index last = stored || !root.memberNames().empty() ? root.dataset("last").integer() : 0;
  if (last < 0 || last > limits::membersOfGroup)
  {
    stored->fail(text("is ", last, ", not a number of frames up to ", limits::membersOfGroup));
  }
  for (Index number = 1; number <= last; ++number)
  {
    // Pencil raises `last` first, then writes the time, and then the data.
    const std::string group = std::to_string(number);
    if (number == last && !root.has(group + "/time"))
    {
      break;
    }
    const double time = checkedTime(root.dataset(group + "/time").number(), file.common.path);
    if (number == last && !root.has(group + "/data"))
    {
      file.unfinished = time;
      break;
    }
    file.add(time, number);
  }
  return file;
}

} // namespace

std::optional<SliceFrame> parseHdf5SliceName(const std::string& path)
{
  const std::string stem = fs::path(path).stem();
  const std::size_t split = stem.rfind('_');
  const std::string plane = split == std::string::npos || split == 0 ? "" : stem.substr(split + 1);
  if (fs::path(path).extension() != ".h5" ||
    std::find(planeNames.begin(), planeNames.end(), plane) == planeNames.end())
  {
    return std::nullopt;
  }
  return SliceFrame{stem.substr(0, split), plane, path, {}};
}

bool isHdf5Slice(const h5::Group& root)
{
  return root.has("last") && root.has("1/position");
}

std::vector<SliceFile> scanHdf5Slices(const InputFile& file)
{
  const fs::path folder = placeInRun(file.path()).parent_path();
  std::vector<SliceFile> files;
  for (const std::string& name : namesIn(folder))
  {
    if (const std::optional<SliceFrame> common = parseHdf5SliceName(folder / name))
    {
      files.push_back(scanFile(file.openOther(common->path), *common));
    }
  }
  return files;
}

Axes axesForHdf5Slices(const InputFile& file)
{
  const fs::path data = dataFolderOf(placeInRun(file.path()).parent_path());
  std::vector<std::string> candidates = snapshotsIn(data);
  candidates.resize(std::min<std::size_t>(candidates.size(), 2));
  // A run that downsamples overwrites grid.h5, so its snapshots come first.
  const bool downsamples = os::FileStamp::of(data / "dim_down.h5").exists();
  candidates.insert(downsamples ? candidates.end() : candidates.begin(), data / "grid.h5");
  for (const std::string& path : candidates)
  {
    if (!os::FileStamp::of(path).exists())
    {
      continue;
    }
    if (const h5::Group root = file.openOther(path); hasSoundGrid(root))
    {
      return axesIn(root.group("grid"), sizesIn(root.group("settings")).interior);
    }
  }
  throw Error(file.path(), "",
    "has no grid, and \"" + data.string() +
      "\" has neither a sound grid.h5 nor a snapshot with one");
}

double positionOfHdf5Frame(const InputFile& file, const SliceFrame& frame)
{
  return file.openOther(frame.path).dataset(text(frame.address, "/position")).number();
}

std::unique_ptr<Components> openHdf5Frames(
  const InputFile& file, const std::vector<const SliceFrame*>& frames, const Box& plane)
{
  auto components = std::make_unique<DatasetComponents>();
  for (const SliceFrame* frame : frames)
  {
    std::array<bool, 3> hasAxis{true, true, true};
    hasAxis[normalOf(frame->plane)] = false;
    const h5::Dataset data = file.openOther(frame->path).dataset(text(frame->address, "/data"));
    components->add({wholeDataset(data, plane, hasAxis)});
  }
  return components;
}

} // namespace simhdf::pencil
