#include "Library/Hdf5/Storage.h"

#include "Library/Hdf5/Selection.h"
#include "Library/Hdf5/Versions.h"

#include <array>
#include <utility>

namespace simhdf::h5
{
namespace
{

constexpr const char* failure = "has an unreadable layout";
constexpr const char* unreadableIndex = "has an unreadable chunk index";

/// The filters in the order in which they were applied.
std::vector<H5Z_filter_t> filtersOf(const Dataset& dataset, const Id& creation)
{
  std::vector<H5Z_filter_t> filters;
  const int count = call(dataset.place(), failure, H5Pget_nfilters, creation.get());
  for (int i = 0; i < count; ++i)
  {
    std::array<char, 64> name{};
    const H5Z_filter_t filter = call(dataset.place(), failure, H5Pget_filter2, creation.get(), i,
      nullptr, nullptr, nullptr, name.size() - 1, name.data(), nullptr);
    if (H5Zfilter_avail(filter) <= 0)
    {
      dataset.fail(text("needs the HDF5 filter ", filter, " \"", name.data(),
        "\", which is not installed; set HDF5_PLUGIN_PATH, or repack the file without it"));
    }
    filters.push_back(filter);
  }
  return filters;
}

/// The descriptor of the dataset's file, which an external link can change. Negative if this
/// process has the file open to write, since HDF5 may then hold values that the file does not have
/// yet.
int descriptorOf(const Dataset& dataset)
{
  const Id file(call(dataset.place(), failure, H5Iget_file_id, dataset.id()));
  unsigned intent = 0;
  call(dataset.place(), failure, H5Fget_intent, file.get(), &intent);
  if ((intent & H5F_ACC_RDWR) != 0)
  {
    return -1;
  }
  void* handle = nullptr;
  call(dataset.place(), failure, H5Fget_vfd_handle, file.get(), H5P_DEFAULT, &handle);
  return *static_cast<int*>(handle);
}

hsize_t userBlockOf(const Dataset& dataset)
{
  const Id file(call(dataset.place(), failure, H5Iget_file_id, dataset.id()));
  const Id creation(call(dataset.place(), failure, H5Fget_create_plist, file.get()));
  hsize_t size = 0;
  call(dataset.place(), failure, H5Pget_userblock, creation.get(), &size);
  return size;
}

/// Some versions give a wrong address in an extensible array, or after a user block.
bool hasRightChunkAddresses(const Dataset& dataset)
{
  H5D_chunk_index_t index{};
  call(dataset.place(), failure, H5Dget_chunk_index_type, dataset.id(), &index);
  return (index == H5D_CHUNK_IDX_BTREE || index == H5D_CHUNK_IDX_FARRAY) &&
    userBlockOf(dataset) == 0;
}

Index chunkCount(const Shape& shape, const Shape& chunk)
{
  Index chunks = 1;
  for (std::size_t axis = 0; axis < chunk.size(); ++axis)
  {
    chunks *= divideRoundingUp(shape[axis], chunk[axis]);
  }
  return chunks;
}

/// The chunk's position among all, the last axis fastest. Negative if it lies outside the shape.
Index numberOfChunk(const Shape& shape, const Shape& chunk, const hsize_t* corner)
{
  Index number = 0;
  for (std::size_t axis = 0; axis < chunk.size(); ++axis)
  {
    if (corner[axis] >= static_cast<hsize_t>(shape[axis]))
    {
      return -1;
    }
    number = number * divideRoundingUp(shape[axis], chunk[axis]) +
      static_cast<Index>(corner[axis]) / chunk[axis];
  }
  return number;
}

} // namespace

bool hasAddress(const Dataset& dataset)
{
  const Lock lock;
  const haddr_t address = H5Dget_offset(dataset.id());
  if (address == HADDR_UNDEF || H5Dget_storage_size(dataset.id()) == 0)
  {
    return false;
  }
  // For external storage HDF5 adds the user block's size, a multiple of 512, to "no address", -1.
  return (address + 1) % 512 != 0 || address + 1 != userBlockOf(dataset);
}

Storage::Storage(const Dataset& dataset)
{
  const Lock lock;
  if (hasAddress(dataset))
  {
    address = static_cast<Index>(H5Dget_offset(dataset.id()));
    descriptor = descriptorOf(dataset);
    access =
      descriptor >= 0 && dataset.storedType().isNative() ? Access::Contiguous : Access::Library;
    return;
  }
  const Id creation(call(dataset.place(), failure, H5Dget_create_plist, dataset.id()));
  if (call(dataset.place(), failure, H5Pget_layout, creation.get()) == H5D_CHUNKED)
  {
    describeChunks(dataset, creation);
  }
}

void Storage::describeChunks(const Dataset& dataset, const Id& creation)
{
  std::array<hsize_t, H5S_MAX_RANK> sizes{};
  const int axes =
    call(dataset.place(), failure, H5Pget_chunk, creation.get(), H5S_MAX_RANK, sizes.data());
  chunk.assign(sizes.begin(), sizes.begin() + axes);
  const std::vector<H5Z_filter_t> filters = filtersOf(dataset, creation);
  const bool native = dataset.storedType().isNative();

  descriptor =
    filters.empty() && native && hasRightChunkAddresses(dataset) ? descriptorOf(dataset) : -1;
  if (descriptor >= 0)
  {
    const Index chunks = chunkCount(dataset.shape(), chunk);
    listableChunks_ = versions::canListChunks ? chunks : 0;
    // HDF5 finds one chunk's address by walking the whole index, which pays only for few, large
    // chunks.
    constexpr Index bytesReadPerEntryWalked = 256;
    if (chunks * bytesReadPerEntryWalked <=
      std::min(volume(chunk) * sizeOf(dataset.type()), tileBytes))
    {
      access = Access::ChunksInPlace;
      return;
    }
  }
  // H5Dread takes an unfiltered chunk with one system call for each run.
  constexpr Index longRun = 512;
  wholeChunks =
    !filters.empty() || runLength(wholeSlab(chunk), wholeSlab(dataset.shape())) < longRun;
  shuffled = !filters.empty() && filters.front() == H5Z_FILTER_SHUFFLE;
  deflated = !filters.empty() && filters.back() == H5Z_FILTER_DEFLATE;
  unsigned options = 0;
  call(dataset.place(), failure, H5Pget_chunk_opts, creation.get(), &options);
  const bool understood = filters.size() == (shuffled ? 1U : 0U) + (deflated ? 1U : 0U);
  if (wholeChunks && native && understood && options == 0)
  {
    access = Access::WholeChunks;
  }
}

Index Storage::addressOf(const Dataset& dataset, const Slab& oneChunk) const
{
  const std::vector<hsize_t> corner = cornerOf(oneChunk);
  if (!chunkAddresses_.empty())
  {
    return chunkAddresses_[numberOfChunk(dataset.shape(), chunk, corner.data())];
  }
  haddr_t found = HADDR_UNDEF;
  unsigned skippedFilters = 0;
  hsize_t size = 0;
  call(dataset.place(), unreadableIndex, H5Dget_chunk_info_by_coord, dataset.id(), corner.data(),
    &skippedFilters, &found, &size);
  return static_cast<Index>(found);
}

bool Storage::paysToListChunks(Index bytes) const
{
  constexpr Index bytesReadPerEntryListed = 2048;
  return listableChunks_ > 0 && bytes > tileBytes &&
    bytes / bytesReadPerEntryListed >= listableChunks_;
}

void Storage::listChunks(const Dataset& dataset)
{
  chunkAddresses_.assign(std::exchange(listableChunks_, 0), -1);
  auto note = [&](const hsize_t* corner, haddr_t found)
  {
    if (const Index number = numberOfChunk(dataset.shape(), chunk, corner); number >= 0)
    {
      chunkAddresses_[number] = static_cast<Index>(found);
    }
  };
  call(dataset.place(), unreadableIndex, versions::listChunks<decltype(note)>, dataset.id(), &note);
  access = Access::ChunksInPlace;
}

} // namespace simhdf::h5
