#include "Readers/Common/Playback.h"

#include "Library/Base/RowSet.h"

namespace simhdf
{

void Playback::afterStep(
  const std::vector<Step>& steps, Index position, std::vector<os::ByteRange> bytesRead)
{
  const Step& step = steps[position];
  const Index next = 2 * position - std::exchange(lastStep_, position).value_or(position);
  if (bytesRead.empty())
  {
    return;
  }
  std::sort(bytesRead.begin(), bytesRead.end(),
    [](os::ByteRange a, os::ByteRange b) { return a.begin < b.begin; });
  const Index advance = bytesRead.back().end - std::exchange(lastEnd_, bytesRead.back().end);
  if (next == position || !Range{0, static_cast<Index>(steps.size())}.contains(next))
  {
    return;
  }

  // Counts may grow from file to file, and then everything moves in proportion.
  const std::string& path = steps[next].path;
  const Index size = os::FileStamp::of(path).size;
  const double scale = static_cast<double>(size) /
    static_cast<double>(std::max<Index>(1, os::FileStamp::of(step.path).size));
  const auto guess = [&](Index offset)
  {
    return path == step.path ? offset + advance
                             : static_cast<Index>(static_cast<double>(offset) * scale);
  };
  // HDF5 keeps its own records at the start of a file, and between the datasets.
  constexpr Index margin = 32 << 10;
  RowSet wanted(intersection({0, margin}, {0, size}));
  for (const os::ByteRange range : bytesRead)
  {
    wanted.append(
      intersection({guess(range.begin) - margin, guess(range.end) + margin}, {0, size}));
  }
  bytesRead.clear();
  for (const Range run : wanted.runs())
  {
    bytesRead.push_back({run.begin, run.end});
  }
  ahead_.start(path, std::move(bytesRead));
}

} // namespace simhdf
