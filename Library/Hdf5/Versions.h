/**
 * Every difference between the versions of HDF5 that SimHDF builds with.
 */
#pragma once

#include "Library/Hdf5/Api.h"

#include <cstdint>
#include <string>

namespace simhdf::versions
{

#if H5_VERSION_GE(2, 0, 0)
using ExternalOffset = HDoff_t;
#else
using ExternalOffset = off_t;
#endif

inline herr_t objectIdentity(hid_t object, std::string* identity)
{
#if H5_VERSION_GE(1, 12, 0)
  H5O_info2_t info{};
  const herr_t status = H5Oget_info3(object, &info, H5O_INFO_BASIC);
  const auto& address = info.token;
#else
  H5O_info_t info{};
  const herr_t status = H5Oget_info2(object, &info, H5O_INFO_BASIC);
  const auto& address = info.addr;
#endif
  *identity = std::to_string(info.fileno) + ':';
  identity->append(reinterpret_cast<const char*>(&address), sizeof address);
  return status;
}

inline herr_t readStoredChunk(hid_t dataset, const hsize_t* corner, std::uint32_t* skippedFilters,
  void* bytes, [[maybe_unused]] std::size_t size)
{
#if H5_VERSION_GE(2, 0, 0)
  return H5Dread_chunk2(dataset, H5P_DEFAULT, corner, skippedFilters, bytes, &size);
#else
  return H5Dread_chunk(dataset, H5P_DEFAULT, corner, skippedFilters, bytes);
#endif
}

#if H5_VERSION_GE(1, 14, 0)
inline constexpr bool canListChunks = true;
#else
inline constexpr bool canListChunks = false;
#endif

/// Calls `visit(corner, address)` for each chunk that has been written, if `canListChunks`.
template <class Visit>
herr_t listChunks([[maybe_unused]] hid_t dataset, [[maybe_unused]] Visit* visit)
{
#if H5_VERSION_GE(1, 14, 0)
  return H5Dchunk_iter(
    dataset, H5P_DEFAULT,
    [](const hsize_t* corner, unsigned, haddr_t address, hsize_t, void* function)
    {
      (*static_cast<Visit*>(function))(corner, address);
      return 0;
    },
    visit);
#else
  return -1;
#endif
}

inline void identifyDriver([[maybe_unused]] H5FD_class_t& driver)
{
#if H5_VERSION_GE(1, 14, 0)
  driver.version = H5FD_CLASS_VERSION;
  driver.value = H5_VFD_RESERVED + 83; // From the range that HDF5 leaves to private drivers.
#endif
}

} // namespace simhdf::versions
