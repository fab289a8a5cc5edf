/**
 * Rank 0's side of every call: it checks what the ranks offer, has the step take it, and answers
 * with each rank's orders.
 *
 *   std::vector<Orders> orders = coordinator.write(shares, offersOfRanks);
 *   ... every rank carries out its orders ...
 *   orders = coordinator.settle(Ending::Step, lateFingerprints);
 *   ... likewise ...
 *   coordinator.finish(Ending::Step);
 */
#pragma once

#include "Library/Base/DisjointBoxes.h"
#include "Library/Write/CallOrder.h"
#include "Library/Write/ChunkPlanner.h"
#include "Library/Write/Fingerprint.h"
#include "Library/Write/StepComposer.h"

namespace simhdf::writing
{

/// What a rank tells rank 0 of one share.
struct Offer
{
  std::vector<Box> boxes;
  Bytes values;
  bool isNeeded = false;
  /// Nothing if the values are certainly new. It then follows as a LateFingerprint.
  std::optional<Fingerprint> fingerprint;

  auto members() { return std::tie(boxes, values, isNeeded, fingerprint); }
};

struct LateFingerprint
{
  ArrayId id;
  Fingerprint fingerprint;

  auto members() { return std::tie(id, fingerprint); }
};

enum class Ending : std::uint8_t
{
  Step,
  Commit,
  Flush,
  Close
};

class Coordinator
{
public:
  Coordinator(const std::string& name, const Settings& settings, int rankCount);
  ~Coordinator();
  Coordinator(const Coordinator&) = delete;
  Coordinator& operator=(const Coordinator&) = delete;

  const vtkhdf::Contents& contents() { return file_.index().contents(); }
  double firstPosition() const { return timeline_.firstPosition(); }

  void define(const std::map<std::size_t, vtkhdf::Block>& blocks, bool isComposite);
  void beginStep(double time, bool isPosition);
  /// `offers` has each rank's, or only rank 0's if no array needs the others.
  std::vector<Orders> write(
    const std::vector<Share>& shares, std::vector<std::vector<Offer>> offers);
  void confirmCall() { order_.confirmCall(); }

  /// An address for each of each rank's chunks.
  std::vector<std::vector<Index>> allocate(const std::vector<std::vector<ChunkRequest>>& requests);
  const h5::LockedFile& openFile() { return file_.commit().change().file(); }

  std::vector<Orders> settle(Ending ending, const std::vector<std::vector<LateFingerprint>>& late);
  void finish(Ending ending);
  void abandon() noexcept;

private:
  /// What an array has had so far: in the step under way, or if it is static, in the session.
  struct Account
  {
    Index serial;
    std::string tupleType;
    bool isStatic;
    bool isFloat;
    /// For the layout Boxes: all the points or cells, those that were given, and by which rank.
    Box whole;
    DisjointBoxes boxes;
    std::vector<int> ranks = {};
    Index covered = 0;
    Fingerprint values = {};
    Fingerprint places = {};
    /// For arrays whose digest is not that of `values`.
    std::optional<vtkhdf::Digest> knownDigest = {};
    std::optional<ChunkPlanner> planner = {};
    /// Whether it has had anything since the last commit.
    bool isOpen = true;
    bool isNeeded = true;

    Index missing() const { return whole.volume() - covered; }
    vtkhdf::Digest digest() const;
  };

  void startWork();
  Account& open(const GivenArray& given);
  void addClaims(Account& account, const GivenArray& given) const;
  void writeBoxes(const GivenArray& given, const Fingerprint& fingerprint, bool isWholeFingerprint,
    std::size_t share, OrderBuilder& orders);
  void writeRows(const std::vector<const GivenArray*>& arrays,
    const std::vector<Fingerprint>& fingerprints, bool areWholeFingerprints, std::size_t firstShare,
    OrderBuilder& orders);
  OrderBuilder newOrders() const { return {rankCount_, 4 * file_.settings().largestChunk}; }
  void order(Account& account, std::vector<Task> tasks, std::size_t share, OrderBuilder& orders);
  std::vector<Orders> finishOrders(OrderBuilder& orders, bool mustSync);
  bool commitsAt(Ending ending) const;
  void warnOfHoles(const ArrayId& id, const Account& account);
  void forgetWork(bool isAbandoned) noexcept;

  OutputFile file_;
  Definitions definitions_;
  Timeline timeline_;
  StepStore store_;
  StepComposer composer_;
  CallOrder order_;
  int rankCount_;
  bool prefersSharing_;
  std::map<ArrayId, Account> accounts_;
  std::map<Index, const ChunkPlanner*> planners_;
  Index nextSerial_ = 0;
  bool commits_ = false;
};

} // namespace simhdf::writing
