#include "Readers/Common/Playback.h"

#include "Library/Base/RowSet.h"

#include <filesystem>

namespace simhdf
{
namespace
{

/// Where the bytes of `next` should lie, given those read from `last`, in order. Within one file,
/// they lie `advance` further on.
std::vector<os::ByteRange> guessRanges(const std::string& last, const std::string& next,
  const std::vector<os::ByteRange>& bytesRead, Index advance)
{
  // Counts may grow from file to file, and then everything moves in proportion.
  const Index size = os::FileStamp::of(next).size;
  const double scale = static_cast<double>(size) /
    static_cast<double>(std::max<Index>(1, os::FileStamp::of(last).size));
  const auto guess = [&](Index offset)
  {
    return next == last ? offset + advance
                        : static_cast<Index>(static_cast<double>(offset) * scale);
  };
  // HDF5 keeps its own records at the start of a file, and between the datasets.
  constexpr Index margin = 32 << 10;
  const Range file{0, size};
  RowSet wanted(intersection({0, margin}, file));
  for (const os::ByteRange range : bytesRead)
  {
    wanted.append(intersection({guess(range.begin) - margin, guess(range.end) + margin}, file));
  }
  std::vector<os::ByteRange> ranges;
  for (const Range run : wanted.runs())
  {
    ranges.push_back({run.begin, run.end});
  }
  return ranges;
}

} // namespace

void Playback::afterStep(const std::vector<Step>& steps, Index position, os::FileRanges bytesRead)
{
  const Index next = 2 * position - std::exchange(lastStep_, position).value_or(position);
  for (auto& [file, ranges] : bytesRead)
  {
    std::sort(ranges.begin(), ranges.end(),
      [](os::ByteRange a, os::ByteRange b) { return a.begin < b.begin; });
  }
  const auto main = bytesRead.find("");
  const Index end = main != bytesRead.end() ? main->second.back().end : lastEnd_;
  const Index advance = end - std::exchange(lastEnd_, end);
  if (next == position || !Range{0, static_cast<Index>(steps.size())}.contains(next))
  {
    return;
  }
  const std::filesystem::path path = steps[next].path;
  os::FileRanges wanted;
  for (const auto& [file, ranges] : bytesRead)
  {
    const std::string nextFile =
      file.empty() ? path : std::filesystem::path(file).replace_filename(path.filename());
    wanted[nextFile] =
      guessRanges(file.empty() ? steps[position].path : file, nextFile, ranges, advance);
  }
  ahead_.start(std::move(wanted));
}

} // namespace simhdf
