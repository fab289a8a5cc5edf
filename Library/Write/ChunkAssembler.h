/**
 * Carries out one rank's orders: puts tiles together from the ranks' parts, compresses them, and
 * hands them to the Transport.
 *
 *   assembler.carryOut(ranks, orders, shares, transport, allocate, progress);       // collective
 *
 * A tile that lies in one run of the caller's memory is never copied.
 */
#pragma once

#include "Library/Base/Buffer.h"
#include "Library/Write/Transport.h"

namespace simhdf::writing
{

class ChunkAssembler
{
public:
  /// Gives each of this rank's chunks an address. Collective.
  using Allocate = std::function<std::vector<Index>(std::vector<ChunkRequest> chunks)>;

  void carryOut(const Ranks& ranks, const Orders& orders, const std::vector<Share>& shares,
    Transport& transport, const Allocate& allocate, const std::function<void(double)>& progress);

  /// Drops the tiles that wait for more of a step.
  void abandon() noexcept;

private:
  struct Job
  {
    const Delivery* delivery;
    const Task* task;
  };

  /// The parts that other ranks have sent, and how much of each rank's has been used.
  struct Inbox
  {
    Ranks::Mail<Bytes> mail;
    std::map<int, Index> used = {};
  };

  static Inbox exchange(
    const Ranks& ranks, const std::vector<Job>& jobs, const std::vector<Share>& shares);
  const std::byte* assemble(
    const Job& job, const std::vector<Share>& shares, Inbox& inbox, Buffer& scratch);
  std::byte* memoryFor(const Job& job, Buffer& scratch);

  /// By whether the array is static, its serial, and the tile's number.
  std::map<std::tuple<bool, Index, Index>, Buffer> waiting_;
};

} // namespace simhdf::writing
