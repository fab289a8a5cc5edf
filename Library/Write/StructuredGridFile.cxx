#include <simhdf/StructuredGridFile.h>

#include "Library/Base/Threads.h"
#include "Library/Write/Arguments.h"
#include "Library/Write/BackEnds.h"
#include "Library/Write/Ledger.h"

#include <future>

namespace simhdf
{
using namespace region;

namespace
{

/// One rank's share of the arrays of a call.
struct Shares
{
  std::vector<vtkhdf::Array> arrays;
  std::vector<std::vector<Piece>> pieces;

  std::vector<std::vector<Box>> boxes() const
  {
    std::vector<std::vector<Box>> all(arrays.size());
    for (std::size_t i = 0; i < arrays.size(); ++i)
    {
      for (const Piece& piece : pieces[i])
      {
        all[i].push_back(piece.taken);
      }
    }
    return all;
  }

  std::vector<Fingerprint> fingerprints(const vtkhdf::Grid& grid, bool onThreads) const
  {
    std::vector<Fingerprint> all(arrays.size());
    for (std::size_t i = 0; i < arrays.size(); ++i)
    {
      const vtkhdf::Form& form = arrays[i].form;
      for (const Piece& piece : pieces[i])
      {
        all[i] += Fingerprint::of(
          piece, grid.whole(form.location), *arrays[i].type, form.components, onThreads);
      }
    }
    return all;
  }
};

/// What rank 0 answers to all.
struct Order
{
  std::vector<Claim> claims;
  Placement placement;

  auto members() { return std::tie(claims, placement); }
};

} // namespace

/// All ranks run this. Rank 0 alone has the ledger, and through it the file.
class StructuredGridFile::Session
{
public:
  Session(Ranks ranks, std::string path, const Extent& extent, WriteOptions options)
    : ranks_(std::move(ranks))
    , options_(std::move(options))
    , name_(std::move(path))
  {
    ranks_.together(
      [&]
      {
        grid_ = checkedGrid(name_, extent);
        requireAgreement(text("the grid ", toString(grid_.extent), " for ", name_));
        if (ranks_.isRoot())
        {
          checkOptions(name_, options_);
          ledger_.emplace(name_, grid_, options_);
        }
        prefersParallel_ = ranks_.any(
          ranks_.isRoot() && choosesParallel(name_, options_.backEnd) && ranks_.size() > 1);
        threads_ = static_cast<int>(ranks_.maximum(threadCount()));
      });
  }

  ~Session()
  {
    if (ledger_ && ledger_->hasUnfinishedStep() && std::uncaught_exceptions() == 0)
    {
      ledger_->archive().warn("was not closed, so what was given after its last step is lost");
    }
  }

  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Runs `work` once it is certain that all ranks are making the call that `describeCall` names.
  void call(const std::function<std::string()>& describeCall, const std::function<void()>& work)
  {
    bool allAreHere = false;
    try
    {
      // A rank may have failed in the caller's own `together`, and never come.
      ranks_.checkpoint();
      allAreHere = true;
      ranks_.together(
        [&]
        {
          const std::string description = describeCall();
          requireAgreement(description);
          if (isClosed_)
          {
            throw Error(name_, "", description + " comes after close");
          }
          work();
        });
    }
    catch (...)
    {
      mosaics_.clear();
      if (ledger_)
      {
        ledger_->abandonStep();
      }
      if (allAreHere)
      {
        // No rank goes on to look at the file before rank 0 has put it back.
        ranks_.checkpoint();
      }
      throw;
    }
  }

  void beginStep(const std::string& description, const std::function<void(Archive&)>& setTime)
  {
    call([&] { return description; },
      [&]
      {
        if (ledger_)
        {
          ledger_->beginStep();
          setTime(ledger_->archive());
        }
      });
  }

  void write(const std::vector<GridArray>& given)
  {
    Shares shares;
    call(
      [&]
      {
        std::string description;
        for (const GridArray& one : given)
        {
          const vtkhdf::Array& array = shares.arrays.emplace_back(checkedArray(name_, one));
          const vtkhdf::Location location = array.form.location;
          shares.pieces.push_back(
            checkedPieces(name_, array, one.blocks, grid_.whole(location), ranks_.rank()));
          description += text(description.empty() ? "" : ", ", describe(location, array.name),
            " as ", tupleTypeOf(array));
        }
        return "write(" + description + ")";
      },
      [&] { writeArrays(shares); });
  }

  void write(const FieldArray& given)
  {
    call([&] { return "write(" + describe(vtkhdf::Location::Field, given.name) + ")"; },
      [&]
      {
        if (!ledger_)
        {
          return;
        }
        const vtkhdf::Array array = checkedArray(name_, given);
        std::vector<const char*> texts;
        for (Index i = 0; !given.type && i < given.tuples; ++i)
        {
          texts.push_back(static_cast<const std::string*>(given.values)[i].c_str());
        }
        ledger_->addField(array, given.tuples, given.type ? given.values : texts.data());
      });
  }

  void endStep()
  {
    call([] { return "endStep"; }, [&] { finishStep(); });
  }

  void flush()
  {
    call([] { return "flush"; },
      [&]
      {
        if (ledger_)
        {
          ledger_->archive().sync();
        }
      });
  }

  void close()
  {
    if (isClosed_)
    {
      return;
    }
    call([] { return "close"; },
      [&]
      {
        if (ledger_)
        {
          ledger_->enterStep();
        }
        if (ranks_.any(ledger_ && ledger_->hasUnfinishedStep()))
        {
          finishStep();
        }
        if (ledger_)
        {
          ledger_->archive().close();
        }
      });
    isClosed_ = true;
  }

private:
  void requireAgreement(const std::string& description) const
  {
    const auto hash = static_cast<Index>(std::hash<std::string>()(description));
    if (ranks_.minimum(hash) == ranks_.maximum(hash))
    {
      return;
    }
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
    ranks_.checkpoint();
  }

  /// On rank 0, each array's fingerprint over all ranks.
  std::vector<Fingerprint> summed(const std::vector<Fingerprint>& mine) const
  {
    std::vector<Fingerprint> sums(mine.size());
    for (const std::vector<Fingerprint>& ofRank : ranks_.gather(mine))
    {
      for (std::size_t i = 0; i < sums.size(); ++i)
      {
        sums[i] += ofRank[i];
      }
    }
    return sums;
  }

  /// `fingerprints` is empty if they are to follow.
  std::vector<Order> decide(const Shares& shares, const std::vector<Fingerprint>& fingerprints)
  {
    const auto boxesOfRanks = ranks_.gather(shares.boxes());
    std::vector<Order> orders(ledger_ ? shares.arrays.size() : 0);
    for (std::size_t i = 0; i < orders.size(); ++i)
    {
      for (int rank = 0; rank < ranks_.size(); ++rank)
      {
        int piece = 0;
        for (const Box& box : boxesOfRanks[rank][i])
        {
          orders[i].claims.push_back({rank, piece++, box});
        }
      }
      orders[i].placement = ledger_->add(shares.arrays[i], orders[i].claims,
        fingerprints.empty() ? std::nullopt : std::optional(fingerprints[i]));
    }
    return ranks_.broadcast(std::move(orders));
  }

  void store(const Shares& shares, const std::vector<Order>& orders)
  {
    std::vector<Delivery> deliveries;
    for (std::size_t i = 0; i < orders.size(); ++i)
    {
      const auto& [claims, placement] = orders[i];
      const ArrayId id{shares.arrays[i].form.location, shares.arrays[i].name};
      if (placement.isStored)
      {
        Mosaic& mosaic = mosaics_.try_emplace(id, grid_.whole(id.first), placement).first->second;
        deliveries.push_back({&mosaic, mosaic.plan(claims), shares.pieces[i]});
      }
    }
    send(deliveries);
  }

  void writeArrays(const Shares& shares)
  {
    // A new file has nothing to compare with, so a spare core can take the fingerprints meanwhile.
    constexpr Index worthAThread = 1 << 18;
    const bool hasSpareCore = threadCount() > 1 && options_.compressionLevel == 0;
    if (!ranks_.all(hasSpareCore && grid_.extent.volume() >= worthAThread &&
          (!ledger_ || !ledger_->archive().hasSteps())))
    {
      store(shares, decide(shares, summed(shares.fingerprints(grid_, true))));
      return;
    }
    auto mine = std::async([&] { return shares.fingerprints(grid_, false); });
    store(shares, decide(shares, {}));
    const std::vector<Fingerprint> sums = summed(mine.get());
    for (std::size_t i = 0; ledger_ && i < sums.size(); ++i)
    {
      ledger_->addFingerprint(shares.arrays[i], sums[i]);
    }
  }

  void finishStep()
  {
    if (ledger_)
    {
      ledger_->settle();
    }
    std::vector<Delivery> leftovers;
    for (auto& [id, mosaic] : mosaics_)
    {
      if (std::vector<Job> jobs = mosaic.planLeftovers(); !jobs.empty())
      {
        leftovers.push_back({&mosaic, std::move(jobs), {}});
      }
    }
    send(leftovers);
    mosaics_.clear();
    // The step becomes visible only once every rank has done its part.
    ranks_.checkpoint();
    if (ledger_)
    {
      ledger_->endStep();
    }
  }

  void send(std::vector<Delivery>& deliveries)
  {
    if (!deliveries.empty())
    {
      deliver(
        {ranks_, grid_, name_, prefersParallel_, options_.mpiHints, threads_, options_.progress},
        ledger_ ? &ledger_->archive().revision() : nullptr, deliveries);
    }
  }

  Ranks ranks_;
  WriteOptions options_;
  std::string name_;
  vtkhdf::Grid grid_;
  bool prefersParallel_ = false;
  int threads_ = 1;
  bool isClosed_ = false;
  std::optional<Ledger> ledger_;
  std::map<ArrayId, Mosaic> mosaics_;
};

StructuredGridFile::StructuredGridFile(
  const Ranks& ranks, const std::string& path, const Extent& grid, const WriteOptions& options)
  : session_(std::make_unique<Session>(ranks, path, grid, options))
{
}

StructuredGridFile::StructuredGridFile(
  const std::string& path, const Extent& grid, const WriteOptions& options)
  : StructuredGridFile(Ranks(), path, grid, options)
{
}

#if SIMHDF_USE_MPI
StructuredGridFile::StructuredGridFile(
  MPI_Comm communicator, const std::string& path, const Extent& grid, const WriteOptions& options)
  : StructuredGridFile(Ranks(communicator), path, grid, options)
{
}
#endif

StructuredGridFile::~StructuredGridFile() = default;
StructuredGridFile::StructuredGridFile(StructuredGridFile&&) noexcept = default;
StructuredGridFile& StructuredGridFile::operator=(StructuredGridFile&&) noexcept = default;

void StructuredGridFile::beginStep(double time)
{
  session_->beginStep(
    text("beginStep(", time, ')'), [&](Archive& archive) { archive.setTime(time); });
}

void StructuredGridFile::beginStepAtPosition(double position)
{
  session_->beginStep(text("beginStepAtPosition(", position, ')'),
    [&](Archive& archive) { archive.setPosition(position); });
}

void StructuredGridFile::endStep()
{
  session_->endStep();
}

void StructuredGridFile::write(const GridArray& array)
{
  session_->write(std::vector{array});
}

void StructuredGridFile::write(const std::vector<GridArray>& arrays)
{
  session_->write(arrays);
}

void StructuredGridFile::write(const FieldArray& array)
{
  session_->write(array);
}

void StructuredGridFile::flush()
{
  session_->flush();
}

void StructuredGridFile::close()
{
  session_->close();
}

} // namespace simhdf
