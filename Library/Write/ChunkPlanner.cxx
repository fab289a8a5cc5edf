#include "Library/Write/ChunkPlanner.h"

#include <algorithm>

namespace simhdf::writing
{

/// Calls `visit(number, tile)` for the tiles that `box` touches.
template <class Visit>
void ChunkPlanner::forEachTile(const Box& box, const Visit& visit) const
{
  const Box& first = placement_.tile;
  Box numbers;
  Box all;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const Range fromFirst = box[axis].shifted(-first[axis].begin);
    const Index length = first[axis].size();
    numbers[axis] = {fromFirst.begin / length, divideRoundingUp(fromFirst.end, length)};
    all[axis] = {0, divideRoundingUp(placement_.whole[axis].end - first[axis].begin, length)};
  }
  for (Index k = numbers[2].begin; k < numbers[2].end; ++k)
  {
    for (Index j = numbers[1].begin; j < numbers[1].end; ++j)
    {
      for (Index i = numbers[0].begin; i < numbers[0].end; ++i)
      {
        visit(all.offsetOf(i, j, k),
          Box{{first[0].shifted(i * first[0].size()), first[1].shifted(j * first[1].size()),
            first[2].shifted(k * first[2].size())}});
      }
    }
  }
}

Box ChunkPlanner::tileAround(const Box& box) const
{
  Box around;
  forEachTile(box, [&](Index, const Box& tile) { around = tile; });
  return around;
}

std::vector<Task> ChunkPlanner::plan(const std::vector<Claim>& claims)
{
  const bool isRows = placement_.layout == vtkhdf::Layout::Rows;
  std::vector<Task> tasks;
  std::map<Index, Task> byNumber;
  for (Claim claim : claims)
  {
    if (isRows)
    {
      claim.box[0] = claim.box[0].shifted(placement_.offset);
      claim.firstRow = claim.box[0].begin;
    }
    forEachTile(claim.box,
      [&](Index number, const Box& tile)
      {
        const Claim part{claim.rank, claim.source, intersection(claim.box, tile), claim.firstRow};
        if (isRows && placement_.compressionLevel == 0)
        {
          tasks.push_back({number, part.box, part.rank, {part}, true});
          return;
        }
        byNumber.try_emplace(number, Task{number, tile}).first->second.parts.push_back(part);
      });
  }

  for (auto& [number, task] : byNumber)
  {
    std::map<int, Index> volumeOfRank;
    Index volume = 0;
    for (const Claim& part : task.parts)
    {
      volumeOfRank[part.rank] += part.box.volume();
      volume += part.box.volume();
    }
    const auto largest = std::max_element(volumeOfRank.begin(), volumeOfRank.end(),
      [](const auto& a, const auto& b) { return a.second < b.second; });
    const Waiting untouched{
      task.tile, largest->first, intersection(task.tile, placement_.whole).volume()};
    Waiting& state = waiting_.try_emplace(number, untouched).first->second;
    state.missing -= volume;
    task.owner = state.owner;
    task.isStored = state.missing == 0;
    task.isKept = !task.isStored;
    if (task.isStored)
    {
      waiting_.erase(number);
      finished_.push_back(task.tile);
    }
    tasks.push_back(std::move(task));
  }
  return tasks;
}

std::vector<Task> ChunkPlanner::planLeftovers(bool mayBeCompleted)
{
  std::vector<Task> tasks;
  for (const auto& [number, state] : waiting_)
  {
    tasks.push_back({number, state.tile, state.owner, {}, true, mayBeCompleted});
  }
  return tasks;
}

OrderBuilder::OrderBuilder(int rankCount, Index bytesPerRound)
  : bytesPerRound_(bytesPerRound)
  , orders_(rankCount)
  , loads_(rankCount)
{
}

std::vector<Task>& OrderBuilder::tasksOf(int rank, const Delivery& delivery)
{
  std::vector<Delivery>& deliveries = orders_[rank].deliveries;
  if (deliveries.empty() || deliveries.back().serial != delivery.serial ||
    deliveries.back().share != delivery.share)
  {
    deliveries.push_back(delivery);
  }
  return deliveries.back().tasks;
}

void OrderBuilder::add(const Delivery& delivery, std::vector<Task> tasks)
{
  for (Task& task : tasks)
  {
    auto& [round, bytes] = loads_[task.owner];
    const Index size = task.tile.volume() * delivery.tupleSize();
    if (bytes > 0 && bytes + size > bytesPerRound_)
    {
      ++round;
      bytes = 0;
    }
    bytes += size;
    task.round = round;
    rounds_.resize(std::max(rounds_.size(), round + 1));
    rounds_[round].compresses |= task.isStored && delivery.compressionLevel > 0;

    std::map<int, std::vector<Claim>> sent;
    for (const Claim& part : task.parts)
    {
      if (part.rank != task.owner)
      {
        sent[part.rank].push_back(part);
      }
    }
    for (auto& [rank, parts] : sent)
    {
      rounds_[round].exchanges = true;
      tasksOf(rank, delivery)
        .push_back({task.number, task.tile, task.owner, std::move(parts), false, false, -1, round});
    }
    tasksOf(task.owner, delivery).push_back(std::move(task));
  }
}

std::vector<Orders> OrderBuilder::finish(const FileLocation& file, bool mustSync)
{
  for (Orders& orders : orders_)
  {
    orders.rounds = rounds_;
    orders.file = file;
    orders.mustSync = mustSync;
  }
  return std::move(orders_);
}

} // namespace simhdf::writing
