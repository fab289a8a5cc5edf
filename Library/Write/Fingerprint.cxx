#include "Library/Write/Fingerprint.h"

#include "Library/Base/Threads.h"
#include "Library/System/KeyedSums.h"

namespace simhdf::writing
{
namespace
{

/// A word's key is the product of one for its place in a segment, and one for the segment.
constexpr Index segmentLength = 1024;

constexpr auto wordKeys = []
{
  std::array<std::array<std::uint32_t, segmentLength + 1>, 2> keys{};
  std::uint64_t seed = 0;
  for (auto& ofSum : keys)
  {
    for (std::uint32_t& key : ofSum)
    {
      key = static_cast<std::uint32_t>(scrambled(--seed)) | 1U;
    }
  }
  return keys;
}();

/// Some layers of a source.
struct Portion
{
  const Source* source;
  Box box;
  std::uint64_t salt;
};

} // namespace

template <class Word>
void Fingerprint::add(const std::byte* words, Index position, Index count, std::uint64_t salt)
{
  words_ += count;
  for (const Index end = position + count; position < end;)
  {
    const Index firstKey = position % segmentLength;
    const Index length = std::min(end - position, segmentLength - firstKey);
    const os::Keys keys{&wordKeys[0][firstKey], &wordKeys[1][firstKey]};
    const os::Sums sums = sizeof(Word) == 4 ? os::keyedSums(words, keys, length)
                                            : os::plainKeyedSums<Word>(words, keys, length);
    const std::uint64_t segment = salt + position / segmentLength;
    sums_[0] += sums[0] * (scrambled(2 * segment) | 1U);
    sums_[1] += sums[1] * (scrambled(2 * segment + 1) | 1U);
    position += length;
    words += length * sizeof(Word);
  }
}

void Fingerprint::addPart(
  const Source& source, const Box& part, const Box& whole, int components, std::uint64_t salt)
{
  const Index wordSize = std::min<Index>(sizeOf(source.type), 4);
  const Index tupleWords = components * sizeOf(source.type) / wordSize;
  const auto addRun = wordSize == 4 ? &Fingerprint::add<std::uint32_t>
    : wordSize == 2                 ? &Fingerprint::add<std::uint16_t>
                                    : &Fingerprint::add<std::uint8_t>;
  forEachRun(part.slab(), source.held.slab(), whole.slab(),
    [&](Index inBuffer, Index inArray, Index tuples)
    {
      (this->*addRun)(source.values + inBuffer * tupleWords * wordSize, inArray * tupleWords,
        tuples * tupleWords, salt);
    });
}

Fingerprint Fingerprint::of(const Share& share, const Box& whole, int rank, bool onThreads)
{
  constexpr Index bytesOfTask = Index{2} << 20;
  const bool isRows = share.array.layout == vtkhdf::Layout::Rows;
  const int components = share.array.form.components;
  Fingerprint total;
  std::vector<std::vector<Portion>> tasks(1);
  Index bytes = 0;
  std::uint64_t number = std::uint64_t{static_cast<std::uint32_t>(rank)} << 32U;
  for (const Source& source : share.sources)
  {
    const Box& taken = source.taken;
    // Each part of a mesh has keys of its own, which also depend on how its values are given.
    const std::uint64_t salt = !isRows ? 0
                                       : scrambled(scrambled(scrambled(++number) + taken.volume()) +
                                           16 * source.firstId + static_cast<int>(source.type));
    total.sums_[1] += salt;
    const std::size_t slowest = taken[2].size() > 1 ? 2 : taken[1].size() > 1 ? 1 : 0;
    const Index layerBytes =
      taken.volume() / taken[slowest].size() * components * sizeOf(source.type);
    const Index layers = divideRoundingUp(bytesOfTask, layerBytes);
    for (Index first = taken[slowest].begin; source.values != nullptr && first < taken[slowest].end;
         first += layers)
    {
      if (bytes >= bytesOfTask && onThreads)
      {
        tasks.emplace_back();
        bytes = 0;
      }
      Box& box = tasks.back().emplace_back(Portion{&source, taken, salt}).box;
      box[slowest] = intersection(taken[slowest], {first, first + layers});
      bytes += box[slowest].size() * layerBytes;
    }
  }

  std::vector<Fingerprint> sums(tasks.size());
  parallelFor(static_cast<Index>(tasks.size()),
    [&](Index task)
    {
      Fingerprint sum;
      for (const auto& [source, box, salt] : tasks[task])
      {
        sum.addPart(*source, box, isRows ? source->taken : whole, components, salt);
      }
      sums[task] = sum;
    });
  for (const Fingerprint& sum : sums)
  {
    total += sum;
  }
  return total;
}

Fingerprint Fingerprint::ofBytes(const void* bytes, Index size)
{
  Fingerprint fingerprint;
  fingerprint.add<std::uint8_t>(static_cast<const std::byte*>(bytes), 0, size, 0);
  return fingerprint;
}

Fingerprint Fingerprint::ofPlace(const Box& box)
{
  // A product of differences, so the two halves of a box add up to the box.
  Fingerprint fingerprint;
  fingerprint.sums_[0] = 1;
  for (std::uint64_t axis = 0; axis < 3; ++axis)
  {
    fingerprint.sums_[0] *=
      scrambled(3 * box[axis].end + axis) - scrambled(3 * box[axis].begin + axis);
  }
  return fingerprint;
}

Fingerprint& Fingerprint::operator+=(const Fingerprint& other)
{
  sums_[0] += other.sums_[0];
  sums_[1] += other.sums_[1];
  words_ += other.words_;
  return *this;
}

vtkhdf::Digest Fingerprint::digest() const
{
  // The count tells a hole from a run of zeros.
  return {sums_[0] + scrambled(words_), sums_[1] == 0 ? 1 : sums_[1]};
}

} // namespace simhdf::writing
