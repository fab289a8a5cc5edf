#include "Library/Transaction/JournalDriver.h"

#include "Library/Hdf5/Versions.h"

#include <limits>

namespace simhdf::h5
{
namespace
{

using JournalLink = const std::shared_ptr<Journal>*;

struct DrivenFile : H5FD_t
{
  std::shared_ptr<Journal> journal;
};

Journal& journalOf(const H5FD_t* file)
{
  return *static_cast<const DrivenFile*>(file)->journal;
}

Journal::Block blockOf(H5FD_mem_t type)
{
  switch (type)
  {
    case H5FD_MEM_SUPER:
      return Journal::Block::Superblock;
    case H5FD_MEM_OHDR:
      return Journal::Block::ObjectHeader;
    case H5FD_MEM_BTREE:
      return Journal::Block::TreeNode;
    case H5FD_MEM_DRAW:
    case H5FD_MEM_GHEAP:
      return Journal::Block::RawData;
    default:
      return Journal::Block::OtherMetadata;
  }
}

/// No exception may pass through HDF5, so it goes onto HDF5's error stack.
template <class Work>
herr_t statusOf(const Work& work)
{
  try
  {
    work();
    return 0;
  }
  catch (const std::exception& exception)
  {
    H5Epush2(H5E_DEFAULT, __FILE__, __func__, __LINE__, H5E_ERR_CLS, H5E_VFL, H5E_READERROR, "%s",
      exception.what());
    return -1;
  }
}

/// It declares no features, so HDF5 neither gathers small blocks nor merges their writes.
H5FD_class_t journalDriver()
{
  H5FD_class_t driver{};
  versions::identifyDriver(driver);
  driver.name = "simhdf";
  driver.maxaddr = std::numeric_limits<Index>::max();
  driver.fc_degree = H5F_CLOSE_WEAK;
  driver.fapl_size = sizeof(JournalLink);
  driver.open = [](const char*, unsigned, hid_t access, haddr_t) -> H5FD_t*
  {
    const auto* link = static_cast<const JournalLink*>(H5Pget_driver_info(access));
    return link == nullptr ? nullptr : new (std::nothrow) DrivenFile{{}, **link};
  };
  driver.close = [](H5FD_t* file) -> herr_t
  {
    delete static_cast<DrivenFile*>(file);
    return 0;
  };
  driver.alloc = [](H5FD_t* file, H5FD_mem_t type, hid_t, hsize_t size) -> haddr_t
  { return journalOf(file).allocate(blockOf(type), static_cast<Index>(size)); };
  driver.get_eoa = [](const H5FD_t* file, H5FD_mem_t) -> haddr_t { return journalOf(file).end(); };
  driver.set_eoa = [](H5FD_t* file, H5FD_mem_t, haddr_t end) -> herr_t
  {
    journalOf(file).setEnd(static_cast<Index>(end));
    return 0;
  };
  driver.get_eof = [](const H5FD_t* file, H5FD_mem_t)
  {
    haddr_t size = HADDR_UNDEF;
    statusOf([&] { size = journalOf(file).file().size(); });
    return size;
  };
  driver.read = [](H5FD_t* file, H5FD_mem_t, hid_t, haddr_t at, std::size_t size, void* bytes)
  { return statusOf([&] { journalOf(file).read(at, bytes, size); }); };
  driver.write =
    [](H5FD_t* file, H5FD_mem_t type, hid_t, haddr_t at, std::size_t size, const void* bytes)
  { return statusOf([&] { journalOf(file).hold(blockOf(type), at, bytes, size); }); };
  return driver;
}

} // namespace

Id registerJournalDriver(const Place& place)
{
  const H5FD_class_t description = journalDriver();
  return Id(call(place, "cannot be opened for writing", H5FDregister, &description));
}

Id accessThrough(const Id& driver, const std::shared_ptr<Journal>& journal)
{
  const Place place{journal->file().name(), ""};
  constexpr const char* failure = "cannot be opened for writing";
  Id access(call(place, failure, H5Pcreate, H5P_FILE_ACCESS));
  const JournalLink link = &journal;
  call(place, failure, H5Pset_driver, access.get(), driver.get(), &link);
  return access;
}

} // namespace simhdf::h5
