#include "Library/Write/Samples.h"

#include "Library/Write/Fingerprint.h"

namespace simhdf::writing
{

bool Samples::isCertainlyNew(const Share& share)
{
  std::uint64_t boxes = 0;
  Index bytes = 0;
  for (const Source& source : share.sources)
  {
    boxes = scrambled(boxes + Fingerprint::ofPlace(source.taken).digest()[0]);
    bytes += source.taken.volume() * share.array.form.components * sizeOf(source.type);
  }
  History& history = histories_.try_emplace(share.id(), History{boxes}).first->second;
  history.boxesHaveChanged = history.boxesHaveChanged ||
    (boxes != history.boxes && share.array.layout == vtkhdf::Layout::Boxes);
  constexpr Index worthAThread = Index{1} << 20;
  if (bytes < worthAThread || history.boxesHaveChanged)
  {
    return false;
  }

  constexpr std::uint64_t probes = 128;
  std::uint64_t sample = boxes;
  for (std::uint64_t probe = 0; probe < probes; ++probe)
  {
    const Source& source = share.sources[probe * share.sources.size() / probes];
    const auto indexAlong = [&](std::size_t axis)
    {
      const Range range = source.taken[axis];
      return range.begin + static_cast<Index>(scrambled(3 * probe + axis) % range.size());
    };
    const Index tupleSize = share.array.form.components * sizeOf(source.type);
    const Index tuple = source.held.offsetOf(indexAlong(0), indexAlong(1), indexAlong(2));
    sample = Fingerprint::ofBytes(source.values + tuple * tupleSize, tupleSize).digest()[0] +
      scrambled(sample);
  }
  return history.samples.insert(sample).second;
}

} // namespace simhdf::writing
