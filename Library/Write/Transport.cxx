#include "Library/Write/Transport.h"

#include "Library/Base/Buffer.h"
#include "Library/System/Files.h"

#include <cstdlib>

#include <semaphore.h>
#include <unistd.h>

namespace simhdf::writing
{

bool prefersSharing(const std::string& name, BackEnd backEnd)
{
  const char* variable = std::getenv("SIMHDF_BACK_END");
  const std::string named = backEnd == BackEnd::Auto && variable != nullptr ? variable : "";
  if (!named.empty() && named != "serial" && named != "parallel")
  {
    throw Error(name, "", "SIMHDF_BACK_END is \"" + named + "\", not parallel or serial");
  }
  return backEnd != BackEnd::Serial && named != "serial";
}

bool canBeShared(const std::string& path)
{
  // MPI-IO takes what precedes a colon for a file system's name, and Open MPI builds the names of
  // its own files from the path in a buffer of 256 bytes.
  constexpr std::size_t longestPath = 220;
  return path.find(':') == std::string::npos && path.size() <= longestPath &&
    !os::isCachedOnEachMachine(path);
}

#if SIMHDF_USE_MPI

class Transport::SharedFile
{
public:
  SharedFile(
    std::string name, const FileLocation& location, const std::map<std::string, std::string>& hints)
    : name_(std::move(name))
  {
#ifdef OPEN_MPI
    // Opening takes a semaphore that is named after the file. If a killed writer has left it taken,
    // every later job on this machine would wait for it.
    sem_unlink(("OMPIO_" + location.path.substr(location.path.rfind('/') + 1)).c_str());
#endif
    MPI_Info info = MPI_INFO_NULL;
    MPI_Info_create(&info);
    for (const auto& [key, value] : hints)
    {
      MPI_Info_set(info, key.c_str(), value.c_str());
    }
    const int status =
      MPI_File_open(MPI_COMM_SELF, location.path.c_str(), MPI_MODE_RDWR, info, &handle_);
    MPI_Info_free(&info);
    check(status);
    if (os::FileStamp::of(location.path).inode != location.inode)
    {
      MPI_File_close(&handle_);
      throw Error(name_, "", "was changed by another program in the middle of a step");
    }
  }

  ~SharedFile()
  {
    int finalized = 0;
    MPI_Finalized(&finalized);
    if (handle_ != MPI_FILE_NULL && finalized == 0)
    {
      MPI_File_close(&handle_);
    }
  }

  SharedFile(const SharedFile&) = delete;
  SharedFile& operator=(const SharedFile&) = delete;

  void write(const Write& write) const
  {
    // No chunk has more than 1 GiB, so the count fits. Open MPI reports a failure by the count
    // alone.
    MPI_Status status;
    int written = 0;
    check(MPI_File_write_at(
      handle_, write.address, write.bytes, static_cast<int>(write.size), MPI_BYTE, &status));
    MPI_Get_count(&status, MPI_BYTE, &written);
    check(written == write.size ? MPI_SUCCESS : MPI_ERR_IO);
  }

  void sync() const
  {
    check(MPI_File_sync(handle_));
  }
  void close()
  {
    check(MPI_File_close(&handle_));
  }

private:
  void check(int status) const
  {
    if (status != MPI_SUCCESS)
    {
      std::array<char, MPI_MAX_ERROR_STRING> cause{};
      int length = 0;
      MPI_Error_string(status, cause.data(), &length);
      throw Error(name_, "", text("cannot be written (", cause.data(), ')'));
    }
  }

  std::string name_;
  MPI_File handle_ = MPI_FILE_NULL;
};

#else // Without MPI there is only rank 0, which has the file open anyway.

class Transport::SharedFile
{
public:
  SharedFile(const std::string&, const FileLocation&, const std::map<std::string, std::string>&) {}
  void write(const Write&) const {}
  void sync() const {}
  void close() {}
};

#endif

Transport::Transport(std::string name, std::map<std::string, std::string> hints)
  : name_(std::move(name))
  , hints_(std::move(hints))
{
}

Transport::~Transport() = default;

void Transport::start(
  const Ranks& ranks, const FileLocation& location, const h5::LockedFile* ownFile)
{
  location_ = location;
  ownFile_ = ownFile;
  if (location.mayBeShared && !allSeeFile_)
  {
    allSeeFile_ = ranks.all(os::FileStamp::of(location.path).inode == location.inode &&
      ::access(location.path.c_str(), R_OK | W_OK) == 0);
  }
  isShared_ = ranks.size() == 1 || (location.mayBeShared && allSeeFile_ == true);
}

Transport::SharedFile& Transport::sharedFile()
{
  if (!sharedFile_)
  {
    sharedFile_ = std::make_unique<SharedFile>(name_, location_, hints_);
  }
  return *sharedFile_;
}

void Transport::write(const Ranks& ranks, const std::vector<Write>& writes)
{
  if (!isShared_)
  {
    writeThroughRoot(ranks, writes);
    return;
  }
  for (const Write& write : writes)
  {
    if (ownFile_ != nullptr)
    {
      ownFile_->write(write.address, write.bytes, write.size);
      continue;
    }
    hasUnsyncedWrites_ = true;
    sharedFile().write(write);
  }
}

void Transport::writeThroughRoot(const Ranks& ranks, const std::vector<Write>& writes) const
{
  std::vector<Range> mine;
  mine.reserve(writes.size());
  for (const Write& write : writes)
  {
    mine.push_back({write.address, write.address + write.size});
  }
  const std::vector<std::vector<Range>> places = ranks.gather(std::move(mine));
  Buffer inbox;
  for (std::size_t rank = 1; rank < places.size(); ++rank)
  {
    for (const Range place : places[rank])
    {
      inbox.reserve(place.size());
    }
  }
  ranks.checkpoint();

  if (!ranks.isRoot())
  {
    for (const Write& write : writes)
    {
      ranks.send(0, write.bytes, write.size);
    }
    return;
  }
  // Rank 0's own bytes come last, so that the others can prepare their next round meanwhile.
  // It receives everything even after a failure, since the senders wait.
  std::exception_ptr failure;
  for (int rank = ranks.size() - 1; rank >= 0; --rank)
  {
    for (std::size_t i = 0; i < places[rank].size(); ++i)
    {
      const Range place = places[rank][i];
      if (rank > 0)
      {
        ranks.receive(rank, inbox.data(), place.size());
      }
      try
      {
        ownFile_->write(place.begin, rank > 0 ? inbox.data() : writes[i].bytes, place.size());
      }
      catch (const std::exception&)
      {
        failure = failure ? failure : std::current_exception();
      }
    }
  }
  if (failure)
  {
    std::rethrow_exception(failure);
  }
}

void Transport::finish(const Orders& orders)
{
  if (orders.mustSync && hasUnsyncedWrites_)
  {
    location_ = orders.file;
    sharedFile().sync();
    hasUnsyncedWrites_ = false;
  }
  if (const std::unique_ptr<SharedFile> file = std::move(sharedFile_))
  {
    file->close();
  }
}

void Transport::abandon() noexcept
{
  sharedFile_.reset();
}

} // namespace simhdf::writing
