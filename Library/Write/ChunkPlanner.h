/**
 * Turns, on rank 0, the boxes that the ranks give for one snapshot into tasks for its tiles, and
 * the tasks of a call into each rank's orders.
 *
 *   OrderBuilder orders(rankCount, bytesPerRound);
 *   orders.add(delivery, planner.plan(claims));
 *
 * The rank with most of a tile puts it together. A tile that a call leaves incomplete waits in that
 * rank's memory for later calls. Uncompressed rows need no putting together: each rank writes its
 * own into the chunks where they lie.
 */
#pragma once

#include "Library/Write/Orders.h"

#include <map>

namespace simhdf::writing
{

class ChunkPlanner
{
public:
  explicit ChunkPlanner(Placement placement)
    : placement_(std::move(placement))
  {
  }

  const Placement& placement() const { return placement_; }
  /// To go on in another snapshot, which already has the finished tiles.
  void moveTo(Placement placement) { placement_ = std::move(placement); }
  const std::vector<Box>& finishedTiles() const { return finished_; }

  /// No two claims of any calls may overlap.
  std::vector<Task> plan(const std::vector<Claim>& claims);
  /// Stores the waiting tiles as they are, with NaN or 0 in their holes.
  std::vector<Task> planLeftovers(bool mayBeCompleted);

  /// The whole tile of which a task's is a part.
  Box tileAround(const Box& box) const;

private:
  struct Waiting
  {
    Box tile;
    int owner;
    Index missing;
  };

  template <class Visit>
  void forEachTile(const Box& box, const Visit& visit) const;

  Placement placement_;
  std::map<Index, Waiting> waiting_;
  std::vector<Box> finished_;
};

class OrderBuilder
{
public:
  OrderBuilder(int rankCount, Index bytesPerRound);

  /// `delivery` has no tasks yet.
  void add(const Delivery& delivery, std::vector<Task> tasks);
  bool isEmpty() const { return rounds_.empty(); }
  std::vector<Orders> finish(const FileLocation& file, bool mustSync);

private:
  std::vector<Task>& tasksOf(int rank, const Delivery& delivery);

  Index bytesPerRound_;
  std::vector<Orders> orders_;
  /// Each rank's current round, and the bytes that it has in it.
  std::vector<std::pair<std::size_t, Index>> loads_;
  std::vector<Round> rounds_;
};

} // namespace simhdf::writing
