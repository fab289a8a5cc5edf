#include "Library/Transaction/Transaction.h"

#include "Library/Hdf5/Selection.h"
#include "Library/Transaction/JournalDriver.h"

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

Transaction::Transaction(std::shared_ptr<LockedFile> file)
  : journal_(std::make_shared<Journal>(std::move(file)))
  , root_(openRoot())
{
}

Group Transaction::openRoot()
{
  const Place place{file().name(), ""};
  constexpr const char* failure = "cannot be opened for writing";
  const Lock lock;
  const Id access = accessThrough(journal_);
  call(place, failure, H5Pset_libver_bounds, access.get(), H5F_LIBVER_EARLIEST, H5F_LIBVER_V18);
  const bool isNew = file().size() == 0;
  const Id opened(isNew
      ? createFile(place, access)
      : call(place, failure, H5Fopen, place.file.c_str(), H5F_ACC_RDWR, access.get()));
  if (!isNew)
  {
    journal_->begin();
  }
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

Index Transaction::allocateChunk(const Dataset& dataset, const Slab& chunk, Index size) const
{
  const Lock lock;
  call(dataset.place(), "cannot be given space", H5Dwrite_chunk, dataset.id(), H5P_DEFAULT, 0U,
    cornerOf(chunk).data(), static_cast<std::size_t>(size), journal_->placeholder());
  return journal_->placedAt();
}

void Transaction::reserveSpace() const
{
  file().resize(journal_->end());
}

void Transaction::startPage() const
{
  journal_->startPage();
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
