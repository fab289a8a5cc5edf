#include "Library/Write/Mosaic.h"

#include <limits>
#include <utility>

namespace simhdf::region
{
namespace
{

Index volumeOf(const std::vector<Claim>& parts)
{
  Index sum = 0;
  for (const Claim& part : parts)
  {
    sum += part.box.volume();
  }
  return sum;
}

/// Calls `visit(number, tile)` for the tiles that `box` touches.
template <class Visit>
void forEachTile(const Box& box, const Box& whole, const Box& firstTile, const Visit& visit)
{
  const Slab all = whole.relativeTo(whole).slab();
  for (const Slab& cell : latticeCells(box.relativeTo(whole).slab(), shapeOf(firstTile.slab())))
  {
    Box tile;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      tile[axis] = cell[2 - axis].shifted(whole[axis].begin);
    }
    visit(offsetOf(cell, all), tile);
  }
}

} // namespace

Mosaic::Mosaic(const Box& whole, Placement placement)
  : whole_(whole)
  , placement_(std::move(placement))
{
}

std::vector<Job> Mosaic::plan(const std::vector<Claim>& claims)
{
  std::map<Index, Job> byNumber;
  for (const Claim& claim : claims)
  {
    forEachTile(claim.box, whole_, placement_.tile,
      [&](Index number, const Box& tile)
      {
        Job& job = byNumber[number];
        job.number = number;
        job.tile = tile;
        job.parts.push_back({claim.rank, claim.piece, intersection(claim.box, tile)});
      });
  }

  std::vector<Job> jobs;
  for (auto& [number, job] : byNumber)
  {
    const auto largest = std::max_element(job.parts.begin(), job.parts.end(),
      [](const Claim& a, const Claim& b) { return a.box.volume() < b.box.volume(); });
    const Waiting untouched{job.tile, largest->rank, intersection(job.tile, whole_).volume()};
    Waiting& state = waiting_.try_emplace(number, untouched).first->second;
    state.missing -= volumeOf(job.parts);
    job.owner = state.owner;
    job.completes = state.missing == 0;
    if (job.completes)
    {
      waiting_.erase(number);
    }
    jobs.push_back(std::move(job));
  }
  return jobs;
}

std::vector<Job> Mosaic::planLeftovers()
{
  std::vector<Job> jobs;
  for (const auto& [number, state] : std::exchange(waiting_, {}))
  {
    jobs.push_back({number, state.tile, state.owner, {}, true});
  }
  return jobs;
}

Ranks::Mail<Bytes> Mosaic::exchangeParts(
  const Ranks& ranks, const Round& round, const std::vector<Piece>& pieces) const
{
  const Index tupleSize = placement_.tupleSize();
  Ranks::Mail<Bytes> outgoing;
  bool anyMoves = false;
  for (const Job* job : round)
  {
    for (const Claim& part : job->parts)
    {
      anyMoves = anyMoves || part.rank != job->owner;
      if (part.rank != job->owner && part.rank == ranks.rank())
      {
        Bytes& mail = outgoing[job->owner];
        const std::size_t start = mail.size();
        mail.resize(start + part.box.volume() * tupleSize);
        const Piece& piece = pieces[part.piece];
        const Slab slab = part.box.slab();
        copySlab(slab, piece.values, piece.held.slab(), &mail[start], slab, tupleSize);
      }
    }
  }
  return anyMoves ? ranks.exchange(std::move(outgoing)) : Ranks::Mail<Bytes>();
}

const std::byte* Mosaic::inCallersBuffer(const Job& job, const std::vector<Piece>& pieces) const
{
  if (job.parts.size() != 1 || job.parts.front().box != job.tile)
  {
    return nullptr;
  }
  const Piece& piece = pieces[job.parts.front().piece];
  const Slab tile = job.tile.slab();
  return runLength(tile, piece.held.slab()) == volume(tile)
    ? piece.values + offsetOf(tile, piece.held.slab()) * placement_.tupleSize()
    : nullptr;
}

/// A waiting tile's memory moves to `scratch` when the tile is complete.
std::byte* Mosaic::memoryFor(const Job& job, Buffer& scratch)
{
  if (const auto found = waitingValues_.find(job.number); found != waitingValues_.end())
  {
    std::byte* values = found->second.data();
    if (job.completes)
    {
      scratch = std::move(found->second);
      waitingValues_.erase(found);
    }
    return values;
  }
  const Index tuples = job.tile.volume();
  Buffer& buffer = job.completes ? scratch : waitingValues_[job.number];
  buffer.reserve(tuples * placement_.tupleSize());
  if (volumeOf(job.parts) < tuples)
  {
    withType(placement_.type,
      [&](auto zero)
      {
        using T = decltype(zero);
        std::fill_n(
          buffer.as<T>(), tuples * placement_.form.components, std::numeric_limits<T>::quiet_NaN());
      });
  }
  return buffer.data();
}

void Mosaic::assemble(const Ranks& ranks, const std::vector<Job>& jobs,
  const std::vector<Piece>& pieces, std::size_t tilesPerRound, const Store& store)
{
  std::vector<Round> rounds;
  std::vector<std::size_t> jobsOfRank(ranks.size());
  for (const Job& job : jobs)
  {
    const std::size_t round = jobsOfRank[job.owner]++ / tilesPerRound;
    rounds.resize(std::max(rounds.size(), round + 1));
    rounds[round].push_back(&job);
  }

  const Index tupleSize = placement_.tupleSize();
  std::vector<Buffer> scratch(tilesPerRound);
  double roundsDone = 0;
  for (const Round& round : rounds)
  {
    const Ranks::Mail<Bytes> incoming = exchangeParts(ranks, round, pieces);
    std::map<int, Index> consumed;
    std::vector<Tile> tiles;
    for (const Job* job : round)
    {
      if (job->owner != ranks.rank())
      {
        continue;
      }
      if (const std::byte* ready = inCallersBuffer(*job, pieces))
      {
        tiles.push_back({job->tile, ready});
        continue;
      }
      std::byte* values = memoryFor(*job, scratch[tiles.size()]);
      for (const Claim& part : job->parts)
      {
        const Slab slab = part.box.slab();
        if (part.rank == ranks.rank())
        {
          const Piece& piece = pieces[part.piece];
          copySlab(slab, piece.values, piece.held.slab(), values, job->tile.slab(), tupleSize);
          continue;
        }
        Index& start = consumed[part.rank];
        copySlab(slab, &incoming.at(part.rank)[start], slab, values, job->tile.slab(), tupleSize);
        start += volume(slab) * tupleSize;
      }
      if (job->completes)
      {
        tiles.push_back({job->tile, values});
      }
    }
    store(tiles, ++roundsDone / static_cast<double>(rounds.size()));
  }
}

} // namespace simhdf::region
