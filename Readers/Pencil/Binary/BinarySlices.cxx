#include "Readers/Pencil/Binary/BinarySlices.h"

#include "Readers/Common/FileSeries.h"
#include "Readers/Pencil/Binary/OpenFiles.h"
#include "Readers/Pencil/Run/RunFolder.h"

#include <set>

namespace simhdf::pencil
{
namespace
{

namespace fs = std::filesystem;

/// The frames in one rank's file.
class FrameFile
{
public:
  FrameFile(const RecordFile& file, const RankFiles& files, std::size_t number)
    : file_(file)
    , files_(files)
    , realBytes_(sizeOf(files.real))
    , valueBytes_(files.decomposition.interiorOf(number).volume() * realBytes_)
  {
  }

  /// Nothing unless a whole frame starts there.
  std::optional<Record> frameAt(Index offset) const
  {
    const Index bytes = valueBytes_ + 2 * realBytes_;
    if (!files_.isMarked)
    {
      return offset + bytes <= file_.size() ? std::optional(Record::unmarked(offset, bytes, {}))
                                            : std::nullopt;
    }
    std::optional<Record> record = file_.findRecord(offset, files_.encoding);
    const bool fits = record && (record->bytes == bytes || record->bytes == bytes + realBytes_);
    return fits ? record : std::nullopt;
  }

  double timeOf(const Record& frame) const { return after(frame, 0); }
  double positionOf(const Record& frame) const { return after(frame, 1); }

  /// Visits the frames in order. It passes over those that a job has not written whole.
  void forEachFrame(const std::function<void(Index offset, const Record&)>& visit) const
  {
    Index offset = 0;
    for (std::optional<Index> next = 0; next; next = frameAfterTear(offset))
    {
      offset = *next;
      for (std::optional<Record> frame; (frame = frameAt(offset)); offset = frame->end)
      {
        visit(offset, *frame);
      }
    }
    if (file_.size() - offset >= longestFrame())
    {
      file_.fail(
        text("is damaged, or does not fit dim.dat: byte ", offset, " does not start a frame of ",
          valueBytes_ / realBytes_, " values in ", nameOf(files_.real)));
    }
  }

  /// All ranks have a frame at the same offset, unless a job was killed while they wrote one.
  std::optional<Record> findIfAny(double time, Index likelyOffset) const
  {
    std::optional<Record> found = frameAt(likelyOffset);
    if (!found || timeOf(*found) != time)
    {
      found.reset();
      forEachFrame(
        [&](Index, const Record& frame) { found = timeOf(frame) == time ? frame : found; });
    }
    return found;
  }

  Record find(const SliceFrame& wanted) const
  {
    const std::optional<Record> found = findIfAny(wanted.time, wanted.address);
    if (!found)
    {
      file_.fail(text("has no frame with the time ", wanted.time, ", which ", wanted.path, " has"));
    }
    return *found;
  }

private:
  Index longestFrame() const
  {
    return valueBytes_ + 3 * realBytes_ + Index{2} * files_.encoding.markerBytes;
  }

  /// A restart appends to the part of a frame that a killed job has left, which starts at `torn`.
  /// Both start with the same marker.
  std::optional<Index> frameAfterTear(Index torn) const
  {
    const Index markerBytes = files_.encoding.markerBytes;
    const Index shortestFrame = longestFrame() - realBytes_;
    if (!files_.isMarked || file_.size() - torn < shortestFrame + markerBytes)
    {
      return std::nullopt;
    }
    std::string bytes(shortestFrame + markerBytes - 1, '\0');
    const auto count = static_cast<Index>(bytes.size());
    file_.read(Record::unmarked(torn, count, {}), 0, ValueType::UInt8, count, bytes.data());
    const std::string marker = bytes.substr(0, markerBytes);
    for (auto at = bytes.find(marker, 1); at != std::string::npos; at = bytes.find(marker, at + 1))
    {
      if (frameAt(torn + static_cast<Index>(at)))
      {
        return torn + static_cast<Index>(at);
      }
    }
    return std::nullopt;
  }

  double after(const Record& frame, Index position) const
  {
    return file_.reals(frame, valueBytes_ + position * realBytes_, files_.real, 1)[0];
  }

  const RecordFile& file_;
  const RankFiles& files_;
  Index realBytes_;
  Index valueBytes_;
};

SliceFile scanFile(const InputFile& input, SliceFrame common)
{
  // The longest of the ranks' files lists the frames, so that none that is cut short can hide one.
  std::vector<std::string> paths;
  std::vector<Index> sizes;
  for (std::size_t number = 0; number < common.files.decomposition.ranks.size(); ++number)
  {
    const os::FileStamp stamp =
      os::FileStamp::of(paths.emplace_back(common.files.decomposition.pathOf(number, common.path)));
    sizes.push_back(stamp.exists() ? stamp.size : -1);
  }
  const std::size_t longest = std::max_element(sizes.begin(), sizes.end()) - sizes.begin();
  common.path = paths[longest];
  input.dependOn(common.path);
  const RecordFile records(common.path);
  if (common.files.isMarked)
  {
    common.files.encoding = records.firstRecord().value_or(Record()).encoding;
  }
  SliceFile file{std::move(common), {}, {}};
  const FrameFile frames(records, file.common.files, longest);
  Range last;
  frames.forEachFrame(
    [&](Index offset, const Record& frame)
    {
      file.add(checkedTime(frames.timeOf(frame), records.path()), offset);
      last = {offset, frame.end};
    });
  // In a live run, another rank may not have finished the last frame. A missing file, or one that
  // is shorter still, gives an error when it is read.
  for (std::size_t number = 0; number < paths.size() && !file.unfinished; ++number)
  {
    if (last.contains(sizes[number]) &&
      !FrameFile(RecordFile(paths[number]), file.common.files, number)
         .findIfAny(file.frames.back().first, last.begin))
    {
      file.unfinished = file.frames.back().first;
      file.frames.pop_back();
    }
  }
  return file;
}

class FrameComponents : public Components
{
public:
  FrameComponents(const InputFile& input, std::vector<const SliceFrame*> frames)
    : input_(input)
    , frames_(std::move(frames))
  {
    place = {frames_.front()->path, ""};
    type = frames_.front()->files.real;
  }

  void read(
    const Box& box, ValueType as, void* values, const Box& held, Buffer& scratch) const override
  {
    auto* target = static_cast<std::byte*>(values);
    for (const SliceFrame* frame : frames_)
    {
      const Decomposition& decomposition = frame->files.decomposition;
      const auto findFrame = [&](std::size_t number, OpenFile& open)
      { open.values = FrameFile(open.file, frame->files, number).find(*frame); };
      decomposition.forEachPart(box,
        [&](std::size_t number, const Box& part)
        {
          // Each file is read once, so none is kept open.
          const std::shared_ptr<const OpenFile> open =
            OpenFiles(input_, decomposition, frame->path, findFrame).get(number);
          open->file.readBox({open->values, 0, type, decomposition.interiorOf(number)}, part, as,
            target, held, scratch);
        });
      target += held.volume() * sizeOf(as);
    }
  }

private:
  const InputFile& input_;
  std::vector<const SliceFrame*> frames_;
};

} // namespace

std::optional<SliceFrame> parseBinarySliceName(const std::string& path)
{
  const std::string_view prefix = "slice_";
  const std::string stem = fs::path(path).stem();
  const std::string extension = fs::path(path).extension();
  const std::string plane = extension.substr(std::min<std::size_t>(extension.size(), 1));
  if (stem.size() <= prefix.size() || stem.rfind(prefix, 0) != 0 ||
    std::find(planeNames.begin(), planeNames.end(), plane) == planeNames.end())
  {
    return std::nullopt;
  }
  return SliceFrame{stem.substr(prefix.size()), plane, path, {}};
}

std::vector<SliceFile> scanBinarySlices(const InputFile& file, const BinaryRun& run)
{
  const fs::path path = placeInRun(file.path());
  const bool isOneFile = !rankOf(path);
  const Decomposition all =
    isOneFile ? Decomposition::oneFile(run.whole.interior) : run.ranksFor(path);
  std::vector<SliceFile> files;
  std::set<std::pair<std::string, Index>> namesAndLayers;
  for (std::size_t number = 0; number < all.ranks.size(); ++number)
  {
    const fs::path folder = fs::path(all.pathOf(number, path)).parent_path();
    for (const std::string& name : namesIn(folder))
    {
      std::optional<SliceFrame> common = parseBinarySliceName(folder / name);
      const std::size_t normal = common ? normalOf(common->plane) : 0;
      const Index layer = all.placeOf(number)[normal];
      if (common && namesAndLayers.emplace(name, layer).second)
      {
        common->files.decomposition = all.layer(normal, layer, 1);
        common->files.real = run.whole.real;
        common->files.isMarked = folder.filename() != "allprocs";
        files.push_back(scanFile(file, std::move(*common)));
      }
    }
  }
  return files;
}

double positionOfBinaryFrame(const SliceFrame& frame)
{
  const RecordFile file(frame.path);
  const FrameFile frames(file, frame.files, 0);
  return frames.positionOf(frames.find(frame));
}

std::unique_ptr<Components> openBinaryFrames(
  const InputFile& file, const std::vector<const SliceFrame*>& frames)
{
  return std::make_unique<FrameComponents>(file, frames);
}

} // namespace simhdf::pencil
