/**
 * The two ways in which whole tiles get from their ranks into the file. Both are collective.
 *
 * In the parallel one, rank 0 first gives every chunk its place and its disk space, and each rank
 * then writes its own through parallel HDF5. In the serial one, rank 0 receives the chunks one at a
 * time and writes them all. Compressed chunks always go that way, since their sizes are not known
 * beforehand, but their own ranks compress them.
 */
#pragma once

#include "Library/Write/Mosaic.h"
#include "Library/Write/ParallelFile.h"
#include "Library/Write/Revision.h"

namespace simhdf::region
{

/// What one call does to one array.
struct Delivery
{
  Mosaic* mosaic;
  std::vector<Job> jobs;
  std::vector<Piece> pieces;
};

struct Route
{
  const Ranks& ranks;
  const vtkhdf::Grid& grid;
  /// The file's name in messages.
  const std::string& name;
  bool prefersParallel;
  const h5::ParallelFile::Hints& hints;
  /// The same on all ranks.
  int threads;
  const std::function<void(double)>& progress;
};

/// Only rank 0 has a `revision`.
void deliver(const Route& route, Revision* revision, std::vector<Delivery>& deliveries);

} // namespace simhdf::region
