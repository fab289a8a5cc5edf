/**
 * Turns the boxes that the ranks give for one snapshot into whole tiles, each on one rank.
 *
 *   std::vector<Job> jobs = mosaic.plan(claims);                       // the same on all ranks
 *   mosaic.assemble(ranks, jobs, myPieces, tilesPerRound, store);      // collective
 *
 * The rank with most of a tile assembles it. A tile that lies in one run of the caller's buffer is
 * never copied. One that a call leaves incomplete waits in memory for later calls.
 */
#pragma once

#include "Library/Base/Buffer.h"
#include "Library/Base/Ranks.h"
#include "Library/Write/Piece.h"

namespace simhdf::region
{

/// What one call does to one tile.
struct Job
{
  Index number = 0;
  Box tile;
  int owner = 0;
  /// The claims, cut to the tile.
  std::vector<Claim> parts;
  /// Whether the tile is then ready to be stored.
  bool completes = false;
};

class Mosaic
{
public:
  /// Called on all ranks in each round, with the tiles that this rank has completed in it.
  using Store = std::function<void(const std::vector<Tile>& tiles, double fractionDone)>;

  Mosaic(const Box& whole, Placement placement);

  const Placement& placement() const { return placement_; }

  /// No two claims of any calls may overlap.
  std::vector<Job> plan(const std::vector<Claim>& claims);
  /// Completes the waiting tiles as they are, with NaN or 0 in their holes.
  std::vector<Job> planLeftovers();

  void assemble(const Ranks& ranks, const std::vector<Job>& jobs, const std::vector<Piece>& pieces,
    std::size_t tilesPerRound, const Store& store);

private:
  using Round = std::vector<const Job*>;

  struct Waiting
  {
    Box tile;
    int owner;
    Index missing;
  };

  Ranks::Mail<Bytes> exchangeParts(
    const Ranks& ranks, const Round& round, const std::vector<Piece>& pieces) const;
  const std::byte* inCallersBuffer(const Job& job, const std::vector<Piece>& pieces) const;
  std::byte* memoryFor(const Job& job, Buffer& scratch);

  Box whole_;
  Placement placement_;
  /// By the tile's number. Only its owner has its values.
  std::map<Index, Waiting> waiting_;
  std::map<Index, Buffer> waitingValues_;
};

} // namespace simhdf::region
