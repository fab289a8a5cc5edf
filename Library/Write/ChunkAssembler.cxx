#include "Library/Write/ChunkAssembler.h"

#include "Library/Base/Deflate.h"
#include "Library/Base/Threads.h"

#include <limits>

namespace simhdf::writing
{
namespace
{

/// A tile whose values are all in one place.
struct ReadyTile
{
  const Delivery* delivery;
  Box box;
  const std::byte* values;
};

/// The room that a part takes in a message. Parts of any type follow each other there, so each
/// starts where any type is aligned.
Index sizeInMail(const Claim& part, const Delivery& delivery)
{
  constexpr Index alignment = alignof(std::max_align_t);
  return divideRoundingUp(part.box.volume() * delivery.tupleSize(), alignment) * alignment;
}

bool needsConversion(const Source& source, const Delivery& delivery)
{
  return source.values == nullptr || source.type != delivery.type || source.firstId != 0;
}

/// The source's indices of a part.
Box inSource(const Claim& part)
{
  Box box = part.box;
  box[0] = box[0].shifted(-part.firstRow);
  return box;
}

void convertRows(const Source& source, Index first, Index count, ValueType type, std::byte* target)
{
  if (source.values == nullptr)
  {
    std::fill_n(target, count * sizeOf(type), std::byte{0});
    return;
  }
  const std::byte* values = source.values + first * sizeOf(source.type);
  if (source.firstId == 0)
  {
    convertValues(values, source.type, target, type, count);
    return;
  }
  withType(source.type,
    [&](auto zero)
    {
      const auto* ids = reinterpret_cast<const decltype(zero)*>(values);
      std::transform(ids, ids + count, reinterpret_cast<std::int32_t*>(target),
        [firstId = static_cast<decltype(zero)>(source.firstId)](auto id)
        { return static_cast<std::int32_t>(id - firstId); });
    });
}

/// Copies a part from the caller's memory to memory that holds `targetBox`.
void copyPart(const Source& source, const Claim& part, const Delivery& delivery, std::byte* target,
  const Box& targetBox)
{
  if (needsConversion(source, delivery))
  {
    convertRows(source, inSource(part)[0].begin * delivery.components,
      part.box.volume() * delivery.components, delivery.type,
      target + (part.box[0].begin - targetBox[0].begin) * delivery.tupleSize());
    return;
  }
  Box held = source.held;
  held[0] = held[0].shifted(part.firstRow);
  copySlab(
    part.box.slab(), source.values, held.slab(), target, targetBox.slab(), delivery.tupleSize());
}

/// A stream for each component of each tile.
std::vector<Bytes> compress(const std::vector<ReadyTile>& tiles, std::vector<ChunkRequest>& chunks)
{
  std::vector<const ReadyTile*> tileOfChunk;
  for (const ReadyTile& tile : tiles)
  {
    for (int component = 0; component < tile.delivery->components; ++component)
    {
      chunks.push_back({tile.delivery->serial, tile.box, component, 0});
      tileOfChunk.push_back(&tile);
    }
  }
  std::vector<Bytes> streams(chunks.size());
  parallelForRuns(static_cast<Index>(chunks.size()),
    [&](Range run)
    {
      Buffer column;
      Buffer shuffled;
      for (Index chunk = run.begin; chunk < run.end; ++chunk)
      {
        const auto& [delivery, box, allValues] = *tileOfChunk[chunk];
        const Index tuples = box.volume();
        const Index valueSize = sizeOf(delivery->type);
        const std::byte* values = allValues;
        if (delivery->components > 1)
        {
          const Slab wanted{{0, tuples}, {chunks[chunk].component, chunks[chunk].component + 1}};
          copySlab(wanted, values, wholeSlab({tuples, delivery->components}),
            column.reserve(tuples * valueSize), wanted, valueSize);
          values = column.data();
        }
        deflate::shuffle(values, shuffled.reserve(tuples * valueSize), tuples, valueSize);
        streams[chunk] =
          deflate::compress(shuffled.data(), tuples * valueSize, delivery->compressionLevel);
        chunks[chunk].size = static_cast<Index>(streams[chunk].size());
      }
    });
  return streams;
}

} // namespace

ChunkAssembler::Inbox ChunkAssembler::exchange(
  const Ranks& ranks, const std::vector<Job>& jobs, const std::vector<Share>& shares)
{
  Ranks::Mail<Bytes> outgoing;
  std::map<int, Index> incomingSizes;
  for (const auto& [delivery, task] : jobs)
  {
    for (const Claim& part : task->parts)
    {
      const Index size = sizeInMail(part, *delivery);
      if (part.rank != ranks.rank())
      {
        incomingSizes[part.rank] += size;
      }
      else if (task->owner != ranks.rank())
      {
        Bytes& mail = outgoing[task->owner];
        mail.resize(mail.size() + size);
        copyPart(shares[delivery->share].sources[part.source], part, *delivery,
          reinterpret_cast<std::byte*>(&mail[mail.size() - size]), part.box);
      }
    }
  }
  Inbox inbox;
  for (const auto& [rank, size] : incomingSizes)
  {
    inbox.mail[rank].resize(size);
  }
  ranks.exchangeInto(outgoing, inbox.mail);
  return inbox;
}

/// A waiting tile's memory moves to `scratch` when no later call can add to it.
std::byte* ChunkAssembler::memoryFor(const Job& job, Buffer& scratch)
{
  const Delivery& delivery = *job.delivery;
  const Task& task = *job.task;
  const std::tuple key(delivery.isStatic, delivery.serial, task.number);
  if (const auto found = waiting_.find(key); found != waiting_.end())
  {
    std::byte* values = found->second.data();
    if (!task.isKept)
    {
      scratch = std::move(found->second);
      waiting_.erase(found);
    }
    return values;
  }
  const Index tuples = task.tile.volume();
  Buffer& buffer = task.isKept ? waiting_[key] : scratch;
  buffer.reserve(tuples * delivery.tupleSize());
  Index given = 0;
  for (const Claim& part : task.parts)
  {
    given += part.box.volume();
  }
  if (given < tuples)
  {
    withType(delivery.type,
      [&](auto zero)
      {
        using T = decltype(zero);
        std::fill_n(
          buffer.as<T>(), tuples * delivery.components, std::numeric_limits<T>::quiet_NaN());
      });
  }
  return buffer.data();
}

const std::byte* ChunkAssembler::assemble(
  const Job& job, const std::vector<Share>& shares, Inbox& inbox, Buffer& scratch)
{
  const Delivery& delivery = *job.delivery;
  const Task& task = *job.task;
  if (task.parts.size() == 1 && task.parts.front().box == task.tile)
  {
    const Source& source = shares[delivery.share].sources[task.parts.front().source];
    const Slab tile = inSource(task.parts.front()).slab();
    if (!needsConversion(source, delivery) && runLength(tile, source.held.slab()) == volume(tile))
    {
      return source.values + offsetOf(tile, source.held.slab()) * delivery.tupleSize();
    }
  }
  std::byte* values = memoryFor(job, scratch);
  for (const Claim& part : task.parts)
  {
    if (part.rank == task.owner)
    {
      copyPart(shares[delivery.share].sources[part.source], part, delivery, values, task.tile);
      continue;
    }
    const Slab slab = part.box.slab();
    Index& start = inbox.used[part.rank];
    copySlab(
      slab, &inbox.mail.at(part.rank)[start], slab, values, task.tile.slab(), delivery.tupleSize());
    start += sizeInMail(part, delivery);
  }
  return values;
}

void ChunkAssembler::carryOut(const Ranks& ranks, const Orders& orders,
  const std::vector<Share>& shares, Transport& transport, const Allocate& allocate,
  const std::function<void(double)>& progress)
{
  std::vector<std::vector<Job>> jobs(orders.rounds.size());
  for (const Delivery& delivery : orders.deliveries)
  {
    for (const Task& task : delivery.tasks)
    {
      jobs[task.round].push_back({&delivery, &task});
    }
  }
  std::vector<Buffer> scratch;
  for (std::size_t round = 0; round < jobs.size(); ++round)
  {
    Inbox inbox = orders.rounds[round].exchanges ? exchange(ranks, jobs[round], shares) : Inbox();
    std::vector<Write> writes;
    std::vector<ReadyTile> uncompressed;
    std::size_t scratchInUse = 0;
    for (const Job& job : jobs[round])
    {
      const Task& task = *job.task;
      if (task.owner != ranks.rank())
      {
        continue;
      }
      scratch.resize(std::max(scratch.size(), scratchInUse + 1));
      const std::byte* values = assemble(job, shares, inbox, scratch[scratchInUse]);
      const Write write{task.address, values, task.tile.volume() * job.delivery->tupleSize()};
      if (task.isStored && task.address >= 0 && transport.isShared())
      {
        transport.write(ranks, {write}); // While it is still in the processor's cache.
      }
      else if (task.isStored)
      {
        task.address >= 0 ? writes.push_back(write)
                          : uncompressed.push_back({job.delivery, task.tile, values});
        scratchInUse += values == scratch[scratchInUse].data() ? 1 : 0;
      }
    }

    std::vector<ChunkRequest> chunks;
    const std::vector<Bytes> streams = compress(uncompressed, chunks);
    if (orders.rounds[round].compresses)
    {
      const std::vector<Index> addresses = allocate(std::move(chunks));
      for (std::size_t i = 0; i < streams.size(); ++i)
      {
        writes.push_back({addresses[i], streams[i].data(), static_cast<Index>(streams[i].size())});
      }
    }
    transport.write(ranks, writes);
    if (progress)
    {
      progress(static_cast<double>(round + 1) / static_cast<double>(jobs.size()));
    }
  }
}

void ChunkAssembler::abandon() noexcept
{
  waiting_.erase(waiting_.begin(), waiting_.lower_bound({true, 0, 0}));
}

} // namespace simhdf::writing
