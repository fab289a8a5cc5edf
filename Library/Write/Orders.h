/**
 * What rank 0 tells one rank to do in one call. It has only the tiles in which that rank has a
 * part.
 */
#pragma once

#include "Library/Write/Share.h"

namespace simhdf::writing
{

/// What one call does to one tile.
struct Task
{
  /// Counted over the array's tiles.
  Index number = 0;
  /// It may reach past the array's upper ends.
  Box tile;
  /// The rank that puts it together.
  int owner = 0;
  /// The claims, cut to the tile. Ranks other than the owner get only their own.
  std::vector<Claim> parts = {};
  /// Whether the tile then goes into the file, and whether its owner keeps it for later calls.
  bool isStored = false;
  bool isKept = false;
  /// Only uncompressed tiles have one beforehand.
  Index address = -1;
  std::size_t round = 0;

  auto members() { return std::tie(number, tile, owner, parts, isStored, isKept, address, round); }
};

/// What one call does to one array.
struct Delivery
{
  /// Tells the array from all others of the session.
  Index serial = 0;
  bool isStatic = false;
  /// Its position among the call's shares, if any task has parts.
  std::size_t share = 0;
  ValueType type{};
  int components = 1;
  int compressionLevel = 0;
  std::vector<Task> tasks = {};

  Index tupleSize() const { return sizeOf(type) * components; }

  auto members()
  {
    return std::tie(serial, isStatic, share, type, components, compressionLevel, tasks);
  }
};

/// The tasks are done in rounds, which bounds the memory that they take.
struct Round
{
  /// Whether any rank has anything of the kind to do, so that all must take part.
  bool exchanges = false;
  bool compresses = false;
};

/// The file that the values go into.
struct FileLocation
{
  std::string path;
  std::uint64_t inode = 0;
  /// Whether rank 0 sees no reason against all ranks opening it.
  bool mayBeShared = false;

  auto members() { return std::tie(path, inode, mayBeShared); }
};

struct Orders
{
  std::vector<Delivery> deliveries;
  std::vector<Round> rounds;
  FileLocation file;
  /// Whether the rank must then wait until all that it has written is on the disk.
  bool mustSync = false;

  auto members() { return std::tie(deliveries, rounds, file, mustSync); }
};

/// A compressed chunk that needs an address.
struct ChunkRequest
{
  Index serial;
  Box tile;
  int component;
  Index size;
};

} // namespace simhdf::writing
