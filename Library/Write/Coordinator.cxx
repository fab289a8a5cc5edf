#include "Library/Write/Coordinator.h"

#include "Library/Vtkhdf/Schema.h"
#include "Library/Write/Transport.h"

#include <algorithm>

namespace simhdf::writing
{
using vtkhdf::Digest;
using vtkhdf::Layout;
using vtkhdf::Location;

namespace
{

/// One array of a call, over all ranks.
struct Joined
{
  GivenArray given;
  /// The sum of the fingerprints that have come.
  Fingerprint fingerprint;
  bool hasAllFingerprints = true;
};

Joined join(
  const Declaration& declaration, std::size_t share, std::vector<std::vector<Offer>>& offers)
{
  Joined joined{{declaration}, {}};
  GivenArray& given = joined.given;
  Index rows = 0;
  for (std::size_t rank = 0; rank < offers.size(); ++rank)
  {
    const Offer offer = std::move(offers[rank].at(share));
    int source = 0;
    for (Box box : offer.boxes)
    {
      if (given.array.layout == Layout::Rows)
      {
        box[0] = box[0].shifted(rows);
        rows = box[0].end;
      }
      given.claims.push_back({static_cast<int>(rank), source++, box});
    }
    given.values.insert(given.values.end(), offer.values.begin(), offer.values.end());
    given.isNeeded = given.isNeeded || offer.isNeeded;
    joined.fingerprint += offer.fingerprint.value_or(Fingerprint());
    joined.hasAllFingerprints = joined.hasAllFingerprints && offer.fingerprint;
  }
  if (given.array.layout == Layout::Whole)
  {
    const std::string content = text(given.array.form.components, ':') +
      std::string(given.values.begin(), given.values.end());
    joined.fingerprint = Fingerprint::ofBytes(content.data(), static_cast<Index>(content.size()));
  }
  return joined;
}

} // namespace

Digest Coordinator::Account::digest() const
{
  Fingerprint sum = values;
  if (missing() > 0)
  {
    sum += places; // Zeros add nothing to a fingerprint, and so could be anywhere.
  }
  return knownDigest.value_or(sum.digest());
}

Coordinator::Coordinator(const std::string& name, const Settings& settings, int rankCount)
  : file_(name, settings)
  , definitions_(file_)
  , timeline_(file_)
  , store_(file_, definitions_, timeline_)
  , composer_(file_, definitions_, timeline_, store_)
  , order_(name, settings.meshMode != MeshMode::Static)
  , rankCount_(rankCount)
  , prefersSharing_(prefersSharing(name, settings.backEnd))
{
}

Coordinator::~Coordinator()
{
  if (order_.hasUnfinishedWork() && std::uncaught_exceptions() == 0)
  {
    file_.warn("was not closed, so what was given after its last step is lost");
  }
}

void Coordinator::startWork()
{
  file_.requireUndisturbed();
  if (!order_.hasUnfinishedWork())
  {
    file_.refresh([this] { definitions_.requireAllToFit(); });
  }
}

void Coordinator::define(const std::map<std::size_t, vtkhdf::Block>& blocks, bool isComposite)
{
  startWork();
  definitions_.setComposite(isComposite);
  for (const auto& [number, block] : blocks)
  {
    definitions_.define(number, block);
    // Its definition is all the mesh that such a block has.
    if (vtkhdf::schemaOf(block.type).meshNames().empty())
    {
      composer_.include(number);
      if (file_.settings().meshMode == MeshMode::Static)
      {
        order_.noteSomethingGiven();
      }
    }
  }
}

void Coordinator::beginStep(double time, bool isPosition)
{
  startWork();
  order_.beginStep();
  isPosition ? timeline_.setPosition(time) : timeline_.setTime(time);
}

Coordinator::Account& Coordinator::open(const GivenArray& given)
{
  const vtkhdf::Array& array = given.array;
  const bool isBoxes = array.layout == Layout::Boxes;
  const Box whole = isBoxes ? definitions_[given.block].grid.whole(array.location()) : Box();
  const auto [position, isNew] = accounts_.try_emplace(given.id(),
    Account{nextSerial_++, array.tupleType(), given.isStatic, array.type && isFloat(*array.type),
      whole, DisjointBoxes(whole)});
  const std::string subject = describe(array.location(), array.name);
  if (!isNew && !isBoxes)
  {
    file_.fail(subject +
      (given.isStatic ? " is static, and is given twice" : " is given twice in one step"));
  }
  if (array.tupleType() != position->second.tupleType)
  {
    file_.fail(text(subject, " is given as ", array.tupleType(),
      ", after an earlier call gave it as ", position->second.tupleType));
  }
  return position->second;
}

void Coordinator::addClaims(Account& account, const GivenArray& given) const
{
  for (const Claim& claim : given.claims)
  {
    if (const std::optional<std::size_t> other = account.boxes.add(claim.box))
    {
      const Box& earlier = account.boxes[*other];
      file_.fail(text(describe(given.array.location(), given.array.name), " is given twice in ",
        toString(intersection(claim.box, earlier)), ": by rank ", account.ranks[*other],
        " as part of ", toString(earlier), ", and by rank ", claim.rank, " as part of ",
        toString(claim.box)));
    }
    account.ranks.push_back(claim.rank);
    account.covered += claim.box.volume();
    account.places += Fingerprint::ofPlace(claim.box);
  }
}

void Coordinator::order(
  Account& account, std::vector<Task> tasks, std::size_t share, OrderBuilder& orders)
{
  const ChunkPlanner& planner = account.planner.value();
  const Placement& placement = planner.placement();
  planners_[account.serial] = &planner;
  StepCommit& commit = file_.commit();
  for (Task& task : tasks)
  {
    if (task.isStored && placement.compressionLevel == 0)
    {
      const Box tile = planner.tileAround(task.tile);
      const Index size = placement.tupleSize();
      task.address = commit.change().allocateChunk(*commit.find(placement.path),
                       placement.chunkAt(tile, 0), tile.volume() * size) +
        (task.tile[0].begin - tile[0].begin) * size;
      commit.change().preserve({task.address, task.address + task.tile.volume() * size});
    }
  }
  orders.add({account.serial, account.isStatic, share, placement.type, placement.form.components,
               placement.compressionLevel},
    std::move(tasks));
}

void Coordinator::writeBoxes(const GivenArray& given, const Fingerprint& fingerprint,
  bool isWholeFingerprint, std::size_t share, OrderBuilder& orders)
{
  const bool isFirstCall = accounts_.count(given.id()) == 0;
  Account& account = open(given);
  const Digest earlier = account.digest();
  addClaims(account, given);
  account.values += fingerprint;
  if (isFirstCall)
  {
    const bool isKnown = account.missing() == 0 && isWholeFingerprint;
    if (auto placement =
          store_.place({&given}, isKnown ? std::optional(account.digest()) : std::nullopt).front())
    {
      account.planner.emplace(std::move(*placement));
    }
  }
  else if (!account.isOpen && !given.claims.empty())
  {
    ChunkPlanner& planner = account.planner.value();
    planner.moveTo(store_.placeAgain(given, earlier, planner.finishedTiles()));
    account.isOpen = true;
  }
  if (account.planner && account.isOpen)
  {
    order(account, account.planner->plan(given.claims), share, orders);
  }
}

void Coordinator::writeRows(const std::vector<const GivenArray*>& arrays,
  const std::vector<Fingerprint>& fingerprints, bool areWholeFingerprints, std::size_t firstShare,
  OrderBuilder& orders)
{
  std::vector<Digest> digests;
  for (std::size_t i = 0; i < arrays.size(); ++i)
  {
    if (arrays[i]->isNeeded)
    {
      digests.push_back(fingerprints[i].digest());
    }
  }
  const auto bytes = static_cast<Index>(digests.size() * sizeof(Digest));
  const Digest digest =
    digests.size() == 1 ? digests.front() : Fingerprint::ofBytes(digests.data(), bytes).digest();
  std::vector<Account*> accounts;
  for (std::size_t i = 0; i < arrays.size(); ++i)
  {
    Account& account = *accounts.emplace_back(&open(*arrays[i]));
    account.values = fingerprints[i];
    account.isNeeded = arrays[i]->isNeeded;
    account.knownDigest = areWholeFingerprints ? std::optional(digest) : std::nullopt;
  }
  auto placements = store_.place(arrays, accounts.front()->knownDigest);
  for (std::size_t i = 0; i < arrays.size(); ++i)
  {
    if (placements[i])
    {
      ChunkPlanner& planner = accounts[i]->planner.emplace(std::move(*placements[i]));
      order(*accounts[i], planner.plan(arrays[i]->claims), firstShare + i, orders);
    }
  }
}

std::vector<Orders> Coordinator::finishOrders(OrderBuilder& orders, bool mustSync)
{
  if (orders.isEmpty() && !mustSync)
  {
    return std::vector<Orders>(rankCount_);
  }
  if (!orders.isEmpty())
  {
    file_.commit().change().reserveSpace();
  }
  const std::string path = file_.currentPath();
  const std::uint64_t inode =
    file_.isOpen() ? openFile().stamp().inode : os::FileStamp::of(path).inode;
  return orders.finish(
    {path, inode, rankCount_ > 1 && prefersSharing_ && canBeShared(path)}, mustSync && inode != 0);
}

std::vector<Orders> Coordinator::write(
  const std::vector<Share>& shares, std::vector<std::vector<Offer>> offers)
{
  startWork();
  OrderBuilder orders = newOrders();
  for (std::size_t first = 0, end = 0; first < shares.size(); first = end)
  {
    std::vector<Joined> together;
    for (; end < shares.size() && (end == first || shares[end].joinsPrevious); ++end)
    {
      GivenArray& given = together.emplace_back(join(shares[end], end, offers)).given;
      given.isStatic = order_.admit(given, store_.hasMesh(given.block));
    }
    const Joined& leader = together.front();
    if (leader.given.array.layout == Layout::Boxes)
    {
      writeBoxes(leader.given, leader.fingerprint, leader.hasAllFingerprints, first, orders);
      continue;
    }
    std::vector<const GivenArray*> arrays;
    std::vector<Fingerprint> fingerprints;
    for (const Joined& joined : together)
    {
      arrays.push_back(&joined.given);
      fingerprints.push_back(joined.fingerprint);
    }
    writeRows(arrays, fingerprints, leader.hasAllFingerprints, first, orders);
  }
  return finishOrders(orders, false);
}

std::vector<std::vector<Index>> Coordinator::allocate(
  const std::vector<std::vector<ChunkRequest>>& requests)
{
  file_.requireUndisturbed();
  StepCommit& commit = file_.commit();
  std::vector<std::vector<Index>> addresses(requests.size());
  for (std::size_t rank = 0; rank < requests.size(); ++rank)
  {
    for (const auto& [serial, tile, component, size] : requests[rank])
    {
      const Placement& placement = planners_.at(serial)->placement();
      addresses[rank].push_back(commit.change().allocateChunk(
        *commit.find(placement.path), placement.chunkAt(tile, component), size));
    }
  }
  commit.change().reserveSpace();
  return addresses;
}

bool Coordinator::commitsAt(Ending ending) const
{
  if (!order_.hasUnfinishedWork() || ending == Ending::Step || ending == Ending::Close)
  {
    return order_.hasUnfinishedWork();
  }
  if (order_.isInStep())
  {
    return false;
  }
  // A static file can be read from the first flush after its mesh is complete.
  const auto isUnfinishedMesh = [](const auto& account)
  { return account.first.location == Location::Mesh && account.second.missing() > 0; };
  return order_.hasFinishedStep() ||
    (file_.settings().meshMode == MeshMode::Static && definitions_.isOneDataset() &&
      store_.hasMesh(0) && std::none_of(accounts_.begin(), accounts_.end(), isUnfinishedMesh));
}

void Coordinator::warnOfHoles(const ArrayId& id, const Account& account)
{
  // Holes are how a solver leaves out what its ghost flags hide.
  const bool mayBeHidden = id.name != vtkhdf::ghostArray &&
    (accounts_.count({id.block, Location::Point, vtkhdf::ghostArray}) > 0 ||
      accounts_.count({id.block, Location::Cell, vtkhdf::ghostArray}) > 0);
  if (account.missing() > 0 && !mayBeHidden)
  {
    file_.warn(text(describe(id.location, id.name), " is not given for ", account.missing(),
      " of its ", account.whole.volume(), id.location == Location::Cell ? " cells" : " points",
      ", which read as ", account.isFloat ? "NaN" : "0"));
  }
}

std::vector<Orders> Coordinator::settle(
  Ending ending, const std::vector<std::vector<LateFingerprint>>& late)
{
  for (const std::vector<LateFingerprint>& ofRank : late)
  {
    for (const auto& [id, fingerprint] : ofRank)
    {
      accounts_.at(id).values += fingerprint;
    }
  }
  if (ending == Ending::Step && !order_.isInStep())
  {
    file_.fail("endStep comes without a beginStep");
  }
  file_.requireUndisturbed();
  commits_ = commitsAt(ending);
  if (commits_ && !order_.isInStep() && !order_.hasFinishedStep())
  {
    timeline_.setPosition(0); // What was given outside any step becomes the one step.
  }
  if (commits_ && timeline_.time())
  {
    order_.requireNothingLost();
  }

  OrderBuilder orders = newOrders();
  for (auto& [id, account] : accounts_)
  {
    if (account.isStatic ? ending == Ending::Close : commits_)
    {
      warnOfHoles(id, account);
    }
    if (commits_ && account.isOpen && account.isNeeded)
    {
      store_.record(id, account.digest());
      if (account.planner)
      {
        order(account, account.planner->planLeftovers(account.isStatic), 0, orders);
      }
    }
  }
  return finishOrders(orders, file_.needsSync() || ending == Ending::Flush);
}

void Coordinator::finish(Ending ending)
{
  if (commits_)
  {
    timeline_.time() ? composer_.endStep() : composer_.endStaticArrays();
    order_.finishWork();
    forgetWork(false);
  }
  if (ending == Ending::Flush)
  {
    file_.sync();
  }
  if (ending == Ending::Close)
  {
    file_.close();
  }
}

void Coordinator::abandon() noexcept
{
  file_.abandon();
  timeline_.forgetStep();
  order_.abandonWork();
  forgetWork(true);
}

void Coordinator::forgetWork(bool isAbandoned) noexcept
{
  store_.forgetStep();
  planners_.clear();
  for (auto next = accounts_.begin(); next != accounts_.end();)
  {
    const bool stays = next->second.isStatic && !(isAbandoned && next->second.isOpen);
    next->second.isOpen = false;
    next = stays ? std::next(next) : accounts_.erase(next);
  }
}

} // namespace simhdf::writing
