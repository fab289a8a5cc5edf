#include "Core/Hdf5/Storage.h"

#include <array>

namespace simhdf::h5
{
namespace
{

constexpr const char* failure = "has an unreadable layout";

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

/// Negative unless the dataset's file, which an external link can change, is a plain one.
int descriptorOf(const Dataset& dataset)
{
  const Id file(call(dataset.place(), failure, H5Iget_file_id, dataset.id()));
  const Id access(call(dataset.place(), failure, H5Fget_access_plist, file.get()));
  if (H5Pget_driver(access.get()) != H5FD_SEC2)
  {
    return -1;
  }
  void* handle = nullptr;
  call(dataset.place(), failure, H5Fget_vfd_handle, file.get(), H5P_DEFAULT, &handle);
  return *static_cast<int*>(handle);
}

} // namespace

Storage::Storage(const Dataset& dataset)
{
  const Lock lock;
  const Id creation(call(dataset.place(), failure, H5Dget_create_plist, dataset.id()));
  const H5D_layout_t layout = call(dataset.place(), failure, H5Pget_layout, creation.get());
  const bool native = dataset.storedType().isNative();

  if (layout == H5D_CONTIGUOUS && native && H5Pget_external_count(creation.get()) == 0 &&
    H5Dget_storage_size(dataset.id()) > 0)
  {
    descriptor = descriptorOf(dataset);
    address = static_cast<Index>(H5Dget_offset(dataset.id()));
    access = descriptor >= 0 && address >= 0 ? Access::Direct : Access::Library;
  }
  else if (layout == H5D_CHUNKED)
  {
    std::array<hsize_t, H5S_MAX_RANK> sizes{};
    const int axes =
      call(dataset.place(), failure, H5Pget_chunk, creation.get(), H5S_MAX_RANK, sizes.data());
    const Shape chunkShape(sizes.begin(), sizes.begin() + axes);
    const std::vector<H5Z_filter_t> filters = filtersOf(dataset, creation);

    // H5Dread takes an unfiltered chunk with one system call for each run.
    constexpr Index longRun = 512;
    if (filters.empty() && runLength(wholeSlab(chunkShape), wholeSlab(dataset.shape())) >= longRun)
    {
      return;
    }
    chunk = chunkShape;
    shuffled = !filters.empty() && filters.front() == H5Z_FILTER_SHUFFLE;
    deflated = !filters.empty() && filters.back() == H5Z_FILTER_DEFLATE;
    unsigned options = 0;
    call(dataset.place(), failure, H5Pget_chunk_opts, creation.get(), &options);
    const bool understood = filters.size() == (shuffled ? 1U : 0U) + (deflated ? 1U : 0U);
    access = native && understood && options == 0 ? Access::StoredChunks : Access::Library;
  }
}

} // namespace simhdf::h5
