#include "Library/Base/Ranks.h"

#include "Library/Base/Threads.h"

#include <array>
#include <utility>

namespace simhdf
{

Index Ranks::largestMessage = Index{1} << 30;

void Ranks::together(const std::function<void()>& work) const
{
  std::string failure;
  try
  {
    work();
    agree(Operation::Finish, 0);
    return;
  }
  catch (const SharedError&)
  {
    throw;
  }
  catch (const std::exception& exception)
  {
    failure = messageOf(exception);
  }
  if (size_ == 1)
  {
    // A plain Error: this may be one rank's own work inside a larger group's.
    throw Error(failure);
  }
  agree(Operation::Finish, 0, &failure);
}

void Ranks::setPurpose(const std::string& purpose)
{
  // The lowest bits are left for the operation.
  purpose_ = static_cast<Index>(std::hash<std::string>()(purpose) >> 5U << 4U);
}

Index Ranks::minimum(Index value) const
{
  return agree(Operation::Reduce, value);
}

#if SIMHDF_USE_MPI

namespace
{

template <class Byte, class Transfer>
void inParts(Byte* bytes, Index size, const Transfer& transfer)
{
  for (Index done = 0; done < size; done += Ranks::largestMessage)
  {
    transfer(bytes + done, static_cast<int>(std::min(size - done, Ranks::largestMessage)));
  }
}

/// Memory for a collective operation. A small one needs no allocation that could fail, and so no
/// further agreement that none has.
class Room
{
public:
  /// `largest` is what any rank needs, and `own` what this one does.
  Room(const Ranks& ranks, Index largest, Index own)
  {
    if (largest > static_cast<Index>(small_.size()))
    {
      large_.resize(own);
      ranks.checkpoint();
    }
  }

  char* data() { return large_.empty() ? small_.data() : large_.data(); }

private:
  std::array<char, 1 << 16> small_;
  Bytes large_;
};

/// A gather or a scatter pads each rank's bytes to the longest, and puts their count first.
Index paddedSize(Index longest)
{
  return longest + static_cast<Index>(sizeof(Index));
}

bool isWorthPadding(Index longest, int ranks)
{
  return paddedSize(longest) * ranks <= std::min(Index{16} << 20, Ranks::largestMessage);
}

void putPadded(const Bytes& bytes, char* padded)
{
  const auto size = static_cast<Index>(bytes.size());
  std::memcpy(padded, &size, sizeof size);
  std::copy(bytes.begin(), bytes.end(), padded + sizeof size);
}

Bytes takePadded(const char* padded)
{
  Index size = 0;
  std::memcpy(&size, padded, sizeof size);
  return {padded + sizeof size, padded + sizeof size + size};
}

} // namespace

struct Ranks::Duplicate
{
  MPI_Comm handle = MPI_COMM_NULL;

  explicit Duplicate(MPI_Comm original)
  {
    MPI_Comm_dup(original, &handle);
    // Ranks cannot agree on a failure of the means by which they agree.
    MPI_Comm_set_errhandler(handle, MPI_ERRORS_ARE_FATAL);

    MPI_Comm machine = MPI_COMM_NULL;
    int ranksOnMachine = 1;
    MPI_Comm_split_type(handle, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &ranksOnMachine);
    MPI_Comm_free(&machine);
    shareMachineWith(ranksOnMachine);
  }

  ~Duplicate()
  {
    int finalized = 0;
    MPI_Finalized(&finalized);
    if (finalized == 0)
    {
      MPI_Comm_free(&handle);
    }
  }

  Duplicate(const Duplicate&) = delete;
  Duplicate& operator=(const Duplicate&) = delete;

  /// The duplicate is made once, and kept as an attribute of the original.
  static std::shared_ptr<Duplicate> of(MPI_Comm original)
  {
    using Shared = std::shared_ptr<Duplicate>;
    static const int key = []
    {
      const auto release = [](MPI_Comm, int, void* attribute, void*)
      {
        delete static_cast<Shared*>(attribute);
        return MPI_SUCCESS;
      };
      int created = MPI_KEYVAL_INVALID;
      MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, release, &created, nullptr);
      return created;
    }();

    Shared* kept = nullptr;
    int found = 0;
    MPI_Comm_get_attr(original, key, static_cast<void*>(&kept), &found);
    if (found == 0)
    {
      kept = new Shared(std::make_shared<Duplicate>(original));
      MPI_Comm_set_attr(original, key, kept);
    }
    return *kept;
  }
};

Ranks::Ranks(Communicator communicator)
  : original_(communicator)
{
  if (communicator.handle != MPI_COMM_NULL)
  {
    MPI_Comm_rank(communicator.handle, &rank_);
    MPI_Comm_size(communicator.handle, &size_);
  }
  if (size_ > 1)
  {
    duplicate_ = Duplicate::of(communicator.handle);
  }
}

Index Ranks::agree(Operation next, Index value, const std::string* failure) const
{
  if (size_ == 1)
  {
    return value;
  }
  const Index code = purpose_ + static_cast<Index>(next);
  std::array<Index, 4> least{failure != nullptr ? rank_ : size_, value, code, -code};
  MPI_Allreduce(MPI_IN_PLACE, least.data(), least.size(), MPI_INT64_T, MPI_MIN, duplicate_->handle);
  const int firstFailed = static_cast<int>(least[0]);
  if (firstFailed == size_ && least[2] != -least[3])
  {
    throw OutOfStep("the ranks are out of step: they were called differently, or see different "
                    "contents in one file");
  }
  if (firstFailed == size_)
  {
    return least[1];
  }
  // A fixed size needs no allocation, which may be what failed.
  std::array<char, 8192> message{};
  if (failure != nullptr)
  {
    failure->copy(message.data(), message.size() - 1);
  }
  MPI_Bcast(message.data(), message.size(), MPI_CHAR, firstFailed, duplicate_->handle);
  throw SharedError(message.data());
}

Bytes Ranks::broadcastBytes(Bytes bytes, int root) const
{
  const Index size = -agree(Operation::Broadcast, -static_cast<Index>(bytes.size()));
  Room room(*this, size, size);
  std::copy(bytes.begin(), bytes.end(), room.data());
  inParts(room.data(), size,
    [&](char* part, int count) { MPI_Bcast(part, count, MPI_BYTE, root, duplicate_->handle); });
  bytes.assign(room.data(), room.data() + size);
  return bytes;
}

std::vector<Bytes> Ranks::gatherBytes(Bytes bytes) const
{
  const Index longest = -agree(Operation::Gather, -static_cast<Index>(bytes.size()));
  if (longest == 0)
  {
    return {};
  }
  if (!isWorthPadding(longest, size_))
  {
    Mail<Bytes> toRoot;
    if (!isRoot())
    {
      toRoot[0] = std::move(bytes);
    }
    Mail<Bytes> incoming = exchangeBytes(toRoot);
    std::vector<Bytes> all(isRoot() ? size_ : 0);
    for (auto& [sender, received] : incoming)
    {
      all[sender] = std::move(received);
    }
    return all;
  }
  const Index each = paddedSize(longest);
  Room room(*this, each * size_, isRoot() ? each * size_ : each);
  putPadded(bytes, room.data());
  MPI_Gather(isRoot() ? MPI_IN_PLACE : room.data(), static_cast<int>(each), MPI_BYTE,
    isRoot() ? room.data() : nullptr, static_cast<int>(each), MPI_BYTE, 0, duplicate_->handle);
  std::vector<Bytes> all;
  for (int rank = 0; isRoot() && rank < size_; ++rank)
  {
    all.push_back(takePadded(room.data() + rank * each));
  }
  return all;
}

Bytes Ranks::scatterBytes(std::vector<Bytes> packed) const
{
  Index longest = 0;
  for (const Bytes& bytes : packed)
  {
    longest = std::max(longest, static_cast<Index>(bytes.size()));
  }
  longest = -agree(Operation::Scatter, -longest);
  if (longest == 0)
  {
    return {};
  }
  if (!isWorthPadding(longest, size_))
  {
    Mail<Bytes> fromRoot;
    for (std::size_t rank = 1; rank < packed.size(); ++rank)
    {
      fromRoot[static_cast<int>(rank)] = std::move(packed[rank]);
    }
    return std::move(exchangeBytes(fromRoot)[0]);
  }
  const Index each = paddedSize(longest);
  Room room(*this, each * size_, isRoot() ? each * size_ : each);
  for (std::size_t rank = 0; rank < packed.size(); ++rank)
  {
    putPadded(packed[rank], room.data() + rank * each);
  }
  MPI_Scatter(isRoot() ? room.data() : nullptr, static_cast<int>(each), MPI_BYTE,
    isRoot() ? MPI_IN_PLACE : room.data(), static_cast<int>(each), MPI_BYTE, 0, duplicate_->handle);
  return takePadded(room.data());
}

Ranks::Mail<Bytes> Ranks::exchangeBytes(const Mail<Bytes>& outgoing) const
{
  Mail<Bytes> incoming;
  if (size_ == 1)
  {
    return incoming;
  }
  constexpr int sizeTag = 1;

  // Each rank learns only how many will write to it, so the messages grow with the mail and not
  // with the square of the ranks.
  std::vector<int> writesTo(size_, 0);
  std::vector<Index> sizes;
  for (const auto& [receiver, bytes] : outgoing)
  {
    writesTo.at(receiver) = 1;
    sizes.push_back(static_cast<Index>(bytes.size()));
  }
  std::vector<MPI_Request> requests(outgoing.size());
  std::vector<std::pair<int, Index>> announced;
  announced.reserve(size_);
  agree(Operation::Exchange, 0);

  int senders = 0;
  MPI_Reduce_scatter_block(writesTo.data(), &senders, 1, MPI_INT, MPI_SUM, duplicate_->handle);
  std::size_t next = 0;
  for (const auto& [receiver, bytes] : outgoing)
  {
    MPI_Isend(&sizes[next], 1, MPI_INT64_T, receiver, sizeTag, duplicate_->handle, &requests[next]);
    ++next;
  }
  for (int i = 0; i < senders; ++i)
  {
    Index size = 0;
    MPI_Status status;
    MPI_Recv(&size, 1, MPI_INT64_T, MPI_ANY_SOURCE, sizeTag, duplicate_->handle, &status);
    announced.emplace_back(status.MPI_SOURCE, size);
  }
  MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);

  for (const auto& [sender, size] : announced)
  {
    incoming[sender].resize(size);
  }
  exchangeInto(outgoing, incoming);
  return incoming;
}

void Ranks::exchangeInto(const Mail<Bytes>& outgoing, Mail<Bytes>& incoming) const
{
  constexpr int contentTag = 2;
  Index parts = 0;
  for (const Mail<Bytes>* mail : {&outgoing, &std::as_const(incoming)})
  {
    for (const auto& [rank, bytes] : *mail)
    {
      parts += divideRoundingUp(static_cast<Index>(bytes.size()), largestMessage);
    }
  }
  std::vector<MPI_Request> requests;
  requests.reserve(parts);
  checkpoint();

  for (auto& mail : incoming)
  {
    inParts(mail.second.data(), static_cast<Index>(mail.second.size()),
      [&](char* part, int count)
      {
        MPI_Irecv(part, count, MPI_BYTE, mail.first, contentTag, duplicate_->handle,
          &requests.emplace_back());
      });
  }
  for (const auto& mail : outgoing)
  {
    inParts(mail.second.data(), static_cast<Index>(mail.second.size()),
      [&](const char* part, int count)
      {
        MPI_Isend(part, count, MPI_BYTE, mail.first, contentTag, duplicate_->handle,
          &requests.emplace_back());
      });
  }
  MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
}

constexpr int bulkTag = 3;

void Ranks::send(int receiver, const void* bytes, Index size) const
{
  inParts(static_cast<const char*>(bytes), size,
    [&](const char* part, int count)
    { MPI_Send(part, count, MPI_BYTE, receiver, bulkTag, duplicate_->handle); });
}

void Ranks::receive(int sender, void* bytes, Index size) const
{
  inParts(static_cast<char*>(bytes), size,
    [&](char* part, int count)
    { MPI_Recv(part, count, MPI_BYTE, sender, bulkTag, duplicate_->handle, MPI_STATUS_IGNORE); });
}

#else // Without MPI there is one rank, and nothing to say to others.

Ranks::Ranks(Communicator) {}

void Ranks::send(int, const void*, Index) const {}

void Ranks::receive(int, void*, Index) const {}

Index Ranks::agree(Operation, Index value, const std::string*) const
{
  return value;
}

Bytes Ranks::broadcastBytes(Bytes bytes, int) const
{
  return bytes;
}

std::vector<Bytes> Ranks::gatherBytes(Bytes) const
{
  return {};
}

Bytes Ranks::scatterBytes(std::vector<Bytes>) const
{
  return {};
}

void Ranks::exchangeInto(const Mail<Bytes>&, Mail<Bytes>&) const {}

Ranks::Mail<Bytes> Ranks::exchangeBytes(const Mail<Bytes>&) const
{
  return {};
}

#endif

} // namespace simhdf
