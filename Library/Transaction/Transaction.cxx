#include "Library/Transaction/Transaction.h"

#include "Library/Hdf5/Selection.h"
#include "Library/Hdf5/Versions.h"
#include "Library/Transaction/JournalDriver.h"

#include <string_view>

namespace simhdf::h5
{
namespace
{

hid_t createFile(const Place& place, const Id& access)
{
  constexpr const char* failure = "cannot be created";
  const Id creation(call(place, failure, H5Pcreate, H5P_FILE_CREATE));
  // Two nodes of any chunk index then fit a page.
  call(place, failure, H5Pset_istore_k, creation.get(), 15);
  // The root group then keeps its links in its header, where one write can swap them.
  call(place, failure, H5Pset_link_creation_order, creation.get(), H5P_CRT_ORDER_TRACKED);
  call(place, failure, H5Pset_est_link_info, creation.get(), 7, 32);
  call(place, failure, H5Pset_obj_track_times, creation.get(), false);
  return call(
    place, failure, H5Fcreate, place.file.c_str(), H5F_ACC_TRUNC, creation.get(), access.get());
}

} // namespace

bool hasNewerFormat(const LockedFile& file)
{
  // The superblock's version follows the signature.
  constexpr std::string_view signature = "\211HDF\r\n\032\n";
  std::string start(signature.size() + 1, '\0');
  file.read(0, start.data(), static_cast<Index>(start.size()));
  return start.compare(0, signature.size(), signature) == 0 && start.back() > 1;
}

Transaction::Transaction(std::shared_ptr<LockedFile> file)
  : journal_(std::make_shared<Journal>(std::move(file)))
  , driver_(registerJournalDriver({journal_->file().name(), ""}))
  , root_(openRoot())
{
}

Group Transaction::openRoot()
{
  const Place place{file().name(), ""};
  constexpr const char* failure = "cannot be opened as an HDF5 file";
  const Lock lock;
  const Id access = accessThrough(driver_, journal_);
  call(place, failure, H5Pset_libver_bounds, access.get(), H5F_LIBVER_EARLIEST, H5F_LIBVER_V18);
  const bool isNew = file().size() == 0;
  const Id opened(isNew
      ? createFile(place, access)
      : call(place, failure, H5Fopen, place.file.c_str(), H5F_ACC_RDWR, access.get()));
  return {{place.file, "/"}, Id(call(place, failure, H5Gopen2, opened.get(), "/", H5P_DEFAULT))};
}

Transaction::~Transaction()
{
  try
  {
    if (!finished_)
    {
      journal_->rollBack();
    }
  }
  catch (const std::exception&)
  {
    // The caller has the first error, and the file is as sound as after a kill.
  }
}

void Transaction::begin() const
{
  // New space must read as zeros, and so lies past whatever a killed writer has left.
  journal_->setEnd(std::max(journal_->end(), file().size()));
  if (file().size() > 0)
  {
    journal_->reserve();
  }
}

Index Transaction::placeChunk(
  const Dataset& dataset, const Slab& chunk, Index size, std::optional<Index> existing) const
{
  return journal_->addressOf(
    [&](void* buffer)
    {
      call(dataset.place(), "cannot be given space", H5Dwrite_chunk, dataset.id(), H5P_DEFAULT, 0U,
        cornerOf(chunk).data(), static_cast<std::size_t>(size), buffer);
    },
    existing);
}

Index Transaction::allocateChunk(const Dataset& dataset, const Slab& chunk, Index size) const
{
  return placeChunk(dataset, chunk, size, std::nullopt);
}

void Transaction::shareChunk(const Dataset& dataset, const Slab& chunk, Range bytes) const
{
  placeChunk(dataset, chunk, bytes.size(), bytes.begin);
}

Range Transaction::locateChunk(const Dataset& dataset, const Slab& chunk) const
{
  constexpr const char* failure = "has a chunk that cannot be found";
  const std::vector<hsize_t> corner = cornerOf(chunk);
  hsize_t size = 0;
  const Lock lock;
  if (H5Dget_chunk_storage_size(dataset.id(), corner.data(), &size) < 0)
  {
    // Some versions fail for a missing chunk; this slower call tells that from a real failure.
    call(dataset.place(), failure, H5Dget_chunk_info_by_coord, dataset.id(), corner.data(), nullptr,
      nullptr, &size);
  }
  if (size == 0)
  {
    return {};
  }
  std::uint32_t skippedFilters = 0;
  const Index address = journal_->addressOf(
    [&](void* buffer)
    {
      call(dataset.place(), failure, versions::readStoredChunk, dataset.id(), corner.data(),
        &skippedFilters, buffer, size);
    });
  if (skippedFilters != 0)
  {
    dataset.fail("has been repacked, so no step can be added to the file");
  }
  return {address, address + static_cast<Index>(size)};
}

void Transaction::flush() const
{
  call(root_.place(), "cannot be written", H5Fflush, root_.id(), H5F_SCOPE_LOCAL);
}

void Transaction::commit() const
{
  flush();
  journal_->commit();
}

void Transaction::finish()
{
  flush();
  journal_->commitWithSwitch();
  finished_ = true;
}

} // namespace simhdf::h5
