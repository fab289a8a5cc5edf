#include "Library/Write/BackEnds.h"

#include "Library/Base/Deflate.h"
#include "Library/Base/Threads.h"

namespace simhdf::region
{
namespace
{

struct ChunkLabel
{
  Box tile;
  int component;
  Index size;
};

/// This rank's chunks of one round, as the file stores them.
struct Chunks
{
  std::vector<ChunkLabel> labels;
  std::vector<const void*> bytes;
  std::vector<Bytes> compressed;
};

Chunks plainChunks(const Placement& placement, const std::vector<Tile>& tiles)
{
  Chunks chunks;
  for (const Tile& tile : tiles)
  {
    chunks.labels.push_back({tile.box, 0, tile.box.volume() * placement.tupleSize()});
    chunks.bytes.push_back(tile.values);
  }
  return chunks;
}

Chunks compressedChunks(const Placement& placement, const std::vector<Tile>& tiles)
{
  const int components = placement.form.components;
  const Index valueSize = sizeOf(placement.type);
  const Index tuples = placement.tile.volume();
  Chunks chunks;
  chunks.compressed.resize(tiles.size() * components);
  parallelForRuns(static_cast<Index>(chunks.compressed.size()),
    [&](Range run)
    {
      const Buffer column(components > 1 ? tuples : 0, valueSize);
      const Buffer shuffled(tuples, valueSize);
      for (Index chunk = run.begin; chunk < run.end; ++chunk)
      {
        const std::byte* values = tiles[chunk / components].values;
        if (components > 1)
        {
          const Slab wanted{{0, tuples}, {chunk % components, chunk % components + 1}};
          copySlab(
            wanted, values, wholeSlab({tuples, components}), column.data(), wanted, valueSize);
          values = column.data();
        }
        deflate::shuffle(values, shuffled.data(), tuples, valueSize);
        chunks.compressed[chunk] =
          deflate::compress(shuffled.data(), shuffled.size(), placement.compressionLevel);
      }
    });
  for (const Bytes& stream : chunks.compressed)
  {
    const std::size_t chunk = chunks.labels.size();
    chunks.labels.push_back({tiles[chunk / components].box, static_cast<int>(chunk % components),
      static_cast<Index>(stream.size())});
    chunks.bytes.push_back(stream.data());
  }
  return chunks;
}

Index allocate(
  const Route& route, Revision& revision, const Placement& placement, const ChunkLabel& label)
{
  Slab chunk = route.grid.slabOf(placement.form, label.tile, placement.snapshot);
  chunk.back().begin += label.component;
  return revision.change().allocateChunk(
    revision.dataset(placement.datasetPath), chunk, label.size);
}

void storeThroughRoot(const Route& route, Revision* revision, const Placement& placement,
  const Chunks& chunks, Buffer& inbox)
{
  const Ranks& ranks = route.ranks;
  const std::vector<std::vector<ChunkLabel>> labels = ranks.gather(chunks.labels);
  std::vector<std::vector<Index>> addresses(labels.size());
  for (std::size_t rank = 0; rank < labels.size(); ++rank)
  {
    for (const ChunkLabel& label : labels[rank])
    {
      addresses[rank].push_back(allocate(route, *revision, placement, label));
      inbox.reserve(rank > 0 ? label.size : 0);
    }
  }
  if (ranks.isRoot())
  {
    revision->change().reserveSpace();
  }
  ranks.checkpoint();

  if (!ranks.isRoot())
  {
    for (std::size_t i = 0; i < chunks.bytes.size(); ++i)
    {
      ranks.send(0, chunks.bytes[i], chunks.labels[i].size);
    }
    return;
  }
  // Rank 0's own chunks come last, so that the others can prepare their next round meanwhile.
  // It receives everything even after a failure, since the senders wait.
  std::exception_ptr failure;
  for (int rank = ranks.size() - 1; rank >= 0; --rank)
  {
    for (std::size_t i = 0; i < labels[rank].size(); ++i)
    {
      const Index size = labels[rank][i].size;
      if (rank > 0)
      {
        ranks.receive(rank, inbox.data(), size);
      }
      try
      {
        revision->change().file().write(
          addresses[rank][i], rank > 0 ? inbox.data() : chunks.bytes[i], size);
      }
      catch (const std::exception&)
      {
        failure = failure ? failure : std::current_exception();
      }
    }
  }
  if (failure)
  {
    std::rethrow_exception(failure);
  }
}

/// Reports the progress of all the deliveries of a call, in proportion to their bytes.
class Progress
{
public:
  Progress(const Route& route, const std::vector<Delivery>& deliveries)
    : report_(route.progress)
  {
    for (const Delivery& delivery : deliveries)
    {
      total_ += weightOf(delivery);
    }
  }

  void update(const Delivery& delivery, double fraction)
  {
    if (report_)
    {
      report_((finished_ + fraction * weightOf(delivery)) / total_);
    }
    finished_ += fraction == 1 ? weightOf(delivery) : 0;
  }

private:
  static double weightOf(const Delivery& delivery)
  {
    const Placement& placement = delivery.mosaic->placement();
    return static_cast<double>(delivery.jobs.size()) *
      static_cast<double>(placement.tile.volume() * placement.tupleSize());
  }

  const std::function<void(double)>& report_;
  double total_ = 0;
  double finished_ = 0;
};

void deliverSerially(const Route& route, Revision* revision, Delivery& delivery, Progress& progress)
{
  const Placement& placement = delivery.mosaic->placement();
  const bool compresses = placement.compressionLevel > 0;
  const Index tilesPerRound =
    compresses ? divideRoundingUp(Index{4} * route.threads, placement.form.components) : 1;
  Buffer inbox;
  delivery.mosaic->assemble(route.ranks, delivery.jobs, delivery.pieces, tilesPerRound,
    [&](const std::vector<Tile>& tiles, double fraction)
    {
      storeThroughRoot(route, revision, placement,
        compresses ? compressedChunks(placement, tiles) : plainChunks(placement, tiles), inbox);
      progress.update(delivery, fraction);
    });
}

void deliverInParallel(const Route& route, Revision* revision, const std::string& path,
  const std::vector<Delivery*>& deliveries, Progress& progress)
{
  std::vector<std::string> datasets;
  for (const Delivery* delivery : deliveries)
  {
    const Placement& placement = delivery->mosaic->placement();
    datasets.push_back(placement.datasetPath);
    for (const Job& job : delivery->jobs)
    {
      if (revision != nullptr && job.completes)
      {
        allocate(
          route, *revision, placement, {job.tile, 0, job.tile.volume() * placement.tupleSize()});
      }
    }
  }
  if (revision != nullptr)
  {
    revision->change().commit();
  }

  h5::ParallelFile file(route.ranks, path, route.name, datasets, route.hints);
  route.ranks.together(
    [&]
    {
      for (std::size_t i = 0; i < deliveries.size(); ++i)
      {
        Delivery& delivery = *deliveries[i];
        const Placement& placement = delivery.mosaic->placement();
        const Box whole = route.grid.whole(placement.form.location);
        const auto slabOf = [&](const Box& box)
        { return route.grid.slabOf(placement.form, box, placement.snapshot); };
        delivery.mosaic->assemble(route.ranks, delivery.jobs, delivery.pieces, 1,
          [&](const std::vector<Tile>& tiles, double fraction)
          {
            for (const Tile& tile : tiles)
            {
              file.write(i, slabOf(intersection(tile.box, whole)), tile.values, slabOf(tile.box));
            }
            progress.update(delivery, fraction);
          });
      }
    });
  file.close();
}

} // namespace

void deliver(const Route& route, Revision* revision, std::vector<Delivery>& deliveries)
{
  Progress progress(route, deliveries);
  std::vector<Delivery*> parallel;
  std::string path;
  if (route.prefersParallel)
  {
    path = route.ranks.broadcast(revision != nullptr ? revision->change().file().path() : "");
  }
  const bool isShared = route.prefersParallel && h5::ParallelFile::canTake(route.ranks, path);
  for (Delivery& delivery : deliveries)
  {
    // Parallel HDF5 would allocate all of a dataset that it opens without any chunk.
    const bool storesAnything = std::any_of(
      delivery.jobs.begin(), delivery.jobs.end(), [](const Job& job) { return job.completes; });
    if (isShared && storesAnything && delivery.mosaic->placement().compressionLevel == 0)
    {
      parallel.push_back(&delivery);
    }
    else
    {
      deliverSerially(route, revision, delivery, progress);
    }
  }
  if (!parallel.empty())
  {
    deliverInParallel(route, revision, path, parallel, progress);
  }
}

} // namespace simhdf::region
