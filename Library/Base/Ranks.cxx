#include "Library/Base/Ranks.h"

#include "Library/Base/Threads.h"

#include <array>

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

MPI_Comm Ranks::duplicate() const
{
  return duplicate_ ? duplicate_->handle : MPI_COMM_SELF;
}

Index Ranks::agree(Operation next, Index value, const std::string* failure) const
{
  if (size_ == 1)
  {
    return value;
  }
  const auto code = static_cast<Index>(next);
  std::array<Index, 4> least{failure != nullptr ? rank_ : size_, value, code, -code};
  MPI_Allreduce(MPI_IN_PLACE, least.data(), least.size(), MPI_INT64_T, MPI_MIN, duplicate());
  const int firstFailed = static_cast<int>(least[0]);
  if (firstFailed == size_ && least[2] != -least[3])
  {
    throw SharedError("the ranks are out of step: they were called differently, or see different "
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
  MPI_Bcast(message.data(), message.size(), MPI_CHAR, firstFailed, duplicate());
  throw SharedError(message.data());
}

Bytes Ranks::broadcastBytes(Bytes bytes, int root) const
{
  bytes.resize(-agree(Operation::Broadcast, -static_cast<Index>(bytes.size())));
  checkpoint();
  inParts(bytes.data(), static_cast<Index>(bytes.size()),
    [&](char* part, int count) { MPI_Bcast(part, count, MPI_BYTE, root, duplicate()); });
  return bytes;
}

Ranks::Mail<Bytes> Ranks::exchangeBytes(const Mail<Bytes>& outgoing) const
{
  Mail<Bytes> incoming;
  if (size_ == 1)
  {
    return incoming;
  }
  constexpr int sizeTag = 1;
  constexpr int contentTag = 2;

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
  MPI_Reduce_scatter_block(writesTo.data(), &senders, 1, MPI_INT, MPI_SUM, duplicate());
  std::size_t next = 0;
  for (const auto& [receiver, bytes] : outgoing)
  {
    MPI_Isend(&sizes[next], 1, MPI_INT64_T, receiver, sizeTag, duplicate(), &requests[next]);
    ++next;
  }
  for (int i = 0; i < senders; ++i)
  {
    Index size = 0;
    MPI_Status status;
    MPI_Recv(&size, 1, MPI_INT64_T, MPI_ANY_SOURCE, sizeTag, duplicate(), &status);
    announced.emplace_back(status.MPI_SOURCE, size);
  }
  MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);

  Index parts = 0;
  for (const auto& [sender, size] : announced)
  {
    incoming[sender].resize(size);
    sizes.push_back(size);
  }
  for (const Index size : sizes)
  {
    parts += divideRoundingUp(size, largestMessage);
  }
  requests.clear();
  requests.reserve(parts);
  checkpoint();

  for (auto& mail : incoming)
  {
    inParts(mail.second.data(), static_cast<Index>(mail.second.size()),
      [&](char* part, int count)
      {
        MPI_Irecv(
          part, count, MPI_BYTE, mail.first, contentTag, duplicate(), &requests.emplace_back());
      });
  }
  for (const auto& mail : outgoing)
  {
    inParts(mail.second.data(), static_cast<Index>(mail.second.size()),
      [&](const char* part, int count)
      {
        MPI_Isend(
          part, count, MPI_BYTE, mail.first, contentTag, duplicate(), &requests.emplace_back());
      });
  }
  MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
  return incoming;
}

constexpr int bulkTag = 3;

void Ranks::send(int receiver, const void* bytes, Index size) const
{
  inParts(static_cast<const char*>(bytes), size,
    [&](const char* part, int count)
    { MPI_Send(part, count, MPI_BYTE, receiver, bulkTag, duplicate()); });
}

void Ranks::receive(int sender, void* bytes, Index size) const
{
  inParts(static_cast<char*>(bytes), size,
    [&](char* part, int count)
    { MPI_Recv(part, count, MPI_BYTE, sender, bulkTag, duplicate(), MPI_STATUS_IGNORE); });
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

Ranks::Mail<Bytes> Ranks::exchangeBytes(const Mail<Bytes>&) const
{
  return {};
}

#endif

} // namespace simhdf
