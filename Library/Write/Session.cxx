#include "Library/Write/Session.h"

#include "Library/Base/Threads.h"
#include "Library/Vtkhdf/Schema.h"

#include <future>
#include <utility>

namespace simhdf::writing
{
using vtkhdf::Block;
using vtkhdf::Layout;
using vtkhdf::Location;

namespace
{

void checkSettings(const std::string& file, const Settings& settings)
{
  if (settings.compressionLevel < 0 || settings.compressionLevel > 9)
  {
    throw Error(
      file, "", text("the compression level is ", settings.compressionLevel, ", not 0 to 9"));
  }
  if (settings.meshMode > MeshMode::Moving || settings.existingFile > ExistingFile::Restart ||
    settings.backEnd > BackEnd::Serial)
  {
    throw Error(file, "", "the mesh mode, ExistingFile or the back end is none of the choices");
  }
  // A chunk then stays below HDF5's limit of 4 GiB, and a transfer below MPI's of 2 GiB.
  constexpr Index largest = Index{1} << 30;
  if (settings.largestChunk < 1 || settings.largestChunk > largest)
  {
    throw Error(file, "", text("largestChunk is ", settings.largestChunk, ", not 1 to ", largest));
  }
}

std::string describeCall(const std::vector<Share>& shares)
{
  std::string arrays;
  for (const Share& share : shares)
  {
    const vtkhdf::Array& array = share.array;
    if (!share.joinsPrevious)
    {
      arrays += (arrays.empty() ? "" : ", ") + describe(array.location(), array.name);
      // Of a field array, only rank 0's type counts.
      arrays += array.location() == Location::Field ? "" : " as " + array.tupleType();
      arrays += share.block == 0 ? "" : " for block " + std::to_string(share.block);
    }
  }
  return "write(" + arrays + ")";
}

} // namespace

Session::Session(const Ranks& ranks, std::string path, Settings settings)
  : ranks_(ranks)
  , name_(std::move(path))
  , settings_(std::move(settings))
  , transport_(name_, settings_.mpiHints)
{
  const std::string description = "the file " + name_;
  Ranks opening = ranks_;
  opening.setPurpose(description);
  try
  {
    opening.together(
      [&]
      {
        if (ranks_.isRoot())
        {
          checkSettings(name_, settings_);
          coordinator_ = std::make_unique<Coordinator>(name_, settings_, ranks_.size());
        }
        const bool hasSteps = opening.any(coordinator_ && !coordinator_->contents().times.empty());
        if (!hasSteps && threadCount() > 1 && settings_.compressionLevel == 0)
        {
          samples_.emplace();
        }
      });
  }
  catch (const OutOfStep&)
  {
    explainDisagreement(description);
  }
}

void Session::explainDisagreement(const std::string& description) const
{
  ranks_.together(
    [&]
    {
      const std::vector<std::string> all = ranks_.gather(description);
      for (std::size_t rank = 0; rank < all.size(); ++rank)
      {
        if (all[rank] != description)
        {
          throw Error(name_, "",
            text("the ranks disagree: rank 0 has ", description, ", but rank ", rank, " has ",
              all[rank]));
        }
      }
    });
  throw SharedError(name_ + ": the ranks disagree on the options, or on the calls so far");
}

void Session::abandon() noexcept
{
  transport_.abandon();
  assembler_.abandon();
  lateFingerprints_.clear();
  if (coordinator_)
  {
    coordinator_->abandon();
  }
}

/// `prepare` checks the arguments and names the call. The ranks compare their names at the first
/// operation that `work` has them do together, or else when it ends.
void Session::call(
  const std::function<std::string()>& prepare, const std::function<void(const Ranks&)>& work)
{
  std::string description;
  Ranks ranks = ranks_;
  try
  {
    ranks.together(
      [&]
      {
        description = prepare();
        ranks.setPurpose(description);
        if (isClosed_)
        {
          throw Error(name_, "", description + " comes after close");
        }
        work(ranks);
      });
  }
  catch (const OutOfStep&)
  {
    abandon();
    explainDisagreement(description);
  }
  catch (...)
  {
    abandon();
    // No rank goes on to look at the file before rank 0 has put it back.
    ranks_.checkpoint();
    throw;
  }
  if (coordinator_)
  {
    coordinator_->confirmCall();
  }
}

std::vector<std::size_t> Session::define(
  const std::function<std::vector<Block>()>& makeBlocks, bool isComposite)
{
  std::vector<std::size_t> numbers;
  std::map<std::size_t, Block> blocks;
  call(
    [&]
    {
      std::string description = isComposite ? "blocks" : "one dataset";
      std::size_t nextNumber = blocks_.size();
      for (Block& block : makeBlocks())
      {
        description += text(", ", block.describe(), " as ", vtkhdf::schemaOf(block.type).name(),
          block.grid.extent.empty() ? "" : " of the grid " + toString(block.grid.extent));
        const auto known = numbers_.find(block.path);
        numbers.push_back(known != numbers_.end() ? known->second : nextNumber++);
        blocks[numbers.back()] = std::move(block);
      }
      return description;
    },
    [&](const Ranks& ranks)
    {
      if (blocks.lower_bound(blocks_.size()) != blocks.end())
      {
        ranks.checkpoint(); // Rank 0 must not keep a definition that the others do not have.
      }
      if (coordinator_)
      {
        coordinator_->define(blocks, isComposite);
      }
    });
  for (auto& [number, block] : blocks)
  {
    if (numbers_.emplace(block.path, number).second)
    {
      blocks_.push_back(std::move(block));
    }
  }
  return numbers;
}

const Block& Session::block(std::size_t number) const
{
  if (number >= blocks_.size())
  {
    throw Error(
      name_, "", "has no dataset of its own to write to: arrays go to a block, once it is added");
  }
  return blocks_[number];
}

void Session::beginStep(double time, bool isPosition)
{
  call([&] { return text(isPosition ? "beginStepAtPosition(" : "beginStep(", time, ')'); },
    [&](const Ranks&)
    {
      if (coordinator_)
      {
        coordinator_->beginStep(time, isPosition);
      }
    });
}

void Session::carryOut(const Ranks& ranks, const Orders& orders, const std::vector<Share>& shares)
{
  if (orders.rounds.empty())
  {
    return;
  }
  transport_.start(ranks, orders.file, coordinator_ ? &coordinator_->openFile() : nullptr);
  const auto allocate = [&](std::vector<ChunkRequest> chunks)
  {
    const auto requests = ranks.gather(std::move(chunks));
    return ranks.scatter(
      coordinator_ ? coordinator_->allocate(requests) : std::vector<std::vector<Index>>());
  };
  assembler_.carryOut(ranks, orders, shares, transport_, allocate,
    shares.empty() ? std::function<void(double)>() : settings_.progress);
}

void Session::writeShares(const Ranks& ranks, std::vector<Share>& shares)
{
  const auto fingerprintOf = [&](const Share& share, bool onThreads)
  {
    const Box whole = blocks_[share.block].grid.whole(share.array.location());
    return Fingerprint::of(share, whole, ranks.rank(), onThreads);
  };
  std::vector<Offer> offers;
  std::vector<const Share*> certainlyNew;
  for (Share& share : shares)
  {
    Offer& offer = offers.emplace_back(Offer{{}, std::move(share.values), share.isNeeded, {}});
    for (const Source& source : share.sources)
    {
      offer.boxes.push_back(source.taken);
    }
    if (samples_ && !share.joinsPrevious && samples_->isCertainlyNew(share))
    {
      certainlyNew.push_back(&share);
      continue;
    }
    offer.fingerprint = fingerprintOf(share, true);
  }
  auto meanwhile = std::async(certainlyNew.empty() ? std::launch::deferred : std::launch::async,
    [&]
    {
      for (const Share* share : certainlyNew)
      {
        lateFingerprints_.push_back({share->id(), fingerprintOf(*share, false)});
      }
    });

  const bool needsAllRanks = std::any_of(shares.begin(), shares.end(),
    [](const Share& share) { return share.array.layout != Layout::Whole; });
  if (!needsAllRanks)
  {
    if (coordinator_)
    {
      coordinator_->write(shares, {std::move(offers)});
    }
    return;
  }
  auto offersOfRanks = ranks.gather(std::move(offers));
  const Orders orders = ranks.scatter(
    coordinator_ ? coordinator_->write(shares, std::move(offersOfRanks)) : std::vector<Orders>());
  for (const Delivery& delivery : orders.deliveries)
  {
    if (const auto& check = shares[delivery.share].check)
    {
      check();
    }
  }
  carryOut(ranks, orders, shares);
  meanwhile.get();
}

void Session::write(const std::function<std::vector<Share>()>& makeShares)
{
  std::vector<Share> shares;
  call(
    [&]
    {
      shares = makeShares();
      return describeCall(shares);
    },
    [&](const Ranks& ranks) { writeShares(ranks, shares); });
}

void Session::end(const char* description, Ending ending)
{
  call([&] { return description; },
    [&](const Ranks& ranks)
    {
      const auto late = ranks.gather(std::exchange(lateFingerprints_, {}));
      const Orders orders =
        ranks.scatter(coordinator_ ? coordinator_->settle(ending, late) : std::vector<Orders>());
      carryOut(ranks, orders, {});
      transport_.finish(orders);
      // The step becomes visible only once every rank has done its part.
      ranks.checkpoint();
      if (coordinator_)
      {
        coordinator_->finish(ending);
      }
    });
}

void Session::endStep()
{
  end("endStep", Ending::Step);
}

void Session::commit()
{
  end("commit", Ending::Commit);
}

void Session::flush()
{
  end("flush", Ending::Flush);
}

void Session::close()
{
  if (!isClosed_)
  {
    end("close", Ending::Close);
    isClosed_ = true;
  }
}

} // namespace simhdf::writing
