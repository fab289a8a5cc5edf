/**
 * The ranks that work on one request, and their agreement on failure.
 *
 *   ranks.together([&] {
 *     auto steps = ranks.broadcast(ranks.isRoot() ? scanFiles() : Steps());   // may throw
 *     readShare(steps);                                                       // may throw
 *   });
 *
 * Inside `together`, any rank may throw at any point. Every operation here starts by asking whether
 * a rank has failed, and a failed rank gives that answer from `together`. So no rank is left
 * waiting, and all leave with a SharedError that has the lowest failed rank's message. Do not catch
 * a SharedError and carry on, and call `checkpoint` before collective calls into other libraries.
 *
 * Every method that communicates is collective. A default Ranks is one rank alone, and needs no
 * MPI.
 */
#pragma once

#include "Library/Base/Error.h"
#include "Library/Base/Packing.h"
#include "Library/Base/Range.h"

#include <simhdf/Communicator.h>

#include <functional>
#include <map>
#include <memory>

namespace simhdf
{

/// An error that every rank already knows of.
class SharedError : public Error
{
public:
  using Error::Error;
};

/// The ranks have come to different operations, or have different purposes.
class OutOfStep : public SharedError
{
public:
  using SharedError::SharedError;
};

class Ranks
{
public:
  /// Messages by the rank that they go to, or came from.
  template <class T>
  using Mail = std::map<int, T>;

  Ranks() = default;

  /// Works on a duplicate, so its messages never meet the caller's. Collective.
  explicit Ranks(Communicator communicator);

  /// The one that these were made from.
  Communicator communicator() const { return original_; }

  int rank() const { return rank_; }
  int size() const { return size_; }
  bool isRoot() const { return rank_ == 0; }

  /// From now on, every operation also checks that all ranks have said the same here.
  void setPurpose(const std::string& purpose);

  void together(const std::function<void()>& work) const;

  /// Waits for all ranks, and throws if one has failed.
  void checkpoint() const { minimum(0); }

  /// These cost no more than a checkpoint.
  Index minimum(Index value) const;
  Index maximum(Index value) const { return ~minimum(~value); }
  bool all(bool holds) const { return minimum(holds ? 1 : 0) == 1; }
  bool any(bool holds) const { return !all(!holds); }

  /// The `root` rank's value, on all. See Packing.h for the types that can travel.
  template <class T>
  T broadcast(T value, int root = 0) const
  {
    return size_ == 1 ? std::move(value)
                      : unpack<T>(broadcastBytes(rank_ == root ? pack(value) : Bytes(), root));
  }

  /// Every rank's value on rank 0, and nothing on the others.
  template <class T>
  std::vector<T> gather(T value) const
  {
    const std::vector<Bytes> packed = gatherBytes(isRoot() ? Bytes() : packIfSet(value));
    std::vector<T> values(isRoot() ? size_ : 0);
    for (std::size_t rank = 1; rank < packed.size(); ++rank)
    {
      values[rank] = packed[rank].empty() ? T() : unpack<T>(packed[rank]);
    }
    if (isRoot())
    {
      values.front() = std::move(value);
    }
    return values;
  }

  /// Gives each rank its own of rank 0's `values`.
  template <class T>
  T scatter(std::vector<T> values) const
  {
    std::vector<Bytes> packed(values.size());
    for (std::size_t rank = 1; rank < values.size(); ++rank)
    {
      packed[rank] = packIfSet(values[rank]);
    }
    const Bytes mine = scatterBytes(std::move(packed));
    return isRoot() ? std::move(values.front()) : mine.empty() ? T() : unpack<T>(mine);
  }

  template <class T>
  std::vector<T> allGather(T value) const
  {
    return broadcast(gather(std::move(value)));
  }

  /// Delivers each rank's mail, of any size, to the ranks that it names, itself included.
  template <class T>
  Mail<T> exchange(Mail<T> outgoing) const
  {
    Mail<T> incoming;
    incoming.insert(outgoing.extract(rank_));
    Mail<Bytes> packed;
    for (auto& [receiver, message] : outgoing)
    {
      packed[receiver] = pack(T(std::move(message)));
    }
    for (auto& [sender, bytes] : exchangeBytes(packed))
    {
      incoming[sender] = unpack<T>(Bytes(std::move(bytes)));
    }
    return incoming;
  }

  /// The same, and cheaper, where each rank knows what it is to get: `incoming` has the sizes.
  void exchangeInto(const Mail<Bytes>& outgoing, Mail<Bytes>& incoming) const;

  /// Bulk data from one rank to another, without a copy. These two are not collective and do not
  /// ask about failure, so nothing may throw between the last checkpoint and either.
  void send(int receiver, const void* bytes, Index size) const;
  void receive(int sender, void* bytes, Index size) const;

  /// MPI counts are 32 bits, so longer messages go in parts. Tests lower the limit.
  static Index largestMessage;

private:
  struct Duplicate;

  /// Nothing for a default value. If all ranks have that, nothing needs to be sent.
  template <class T>
  static Bytes packIfSet(const T& value)
  {
    Bytes bytes = pack(value);
    return bytes == pack(T()) ? Bytes() : bytes;
  }

  Bytes broadcastBytes(Bytes bytes, int root) const;
  std::vector<Bytes> gatherBytes(Bytes bytes) const;
  Bytes scatterBytes(std::vector<Bytes> packed) const;
  Mail<Bytes> exchangeBytes(const Mail<Bytes>& outgoing) const;

  enum class Operation : std::uint8_t
  {
    Reduce,
    Broadcast,
    Gather,
    Scatter,
    Exchange,
    Finish
  };

  /// The least `value`; or a SharedError if any rank brings a `failure`, or another `next`
  /// operation.
  Index agree(Operation next, Index value, const std::string* failure = nullptr) const;

  Communicator original_;
  std::shared_ptr<Duplicate> duplicate_;
  Index purpose_ = 0;
  int rank_ = 0;
  int size_ = 1;
};

} // namespace simhdf
