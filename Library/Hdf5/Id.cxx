#include "Library/Hdf5/Id.h"

#include <string_view>

namespace simhdf::h5
{
namespace
{

std::recursive_mutex libraryMutex;
int lockDepth = 0;

/// A system error's entry is a dump of the call's arguments; only its message means anything.
std::string_view withoutCallDetails(std::string_view description)
{
  constexpr std::string_view marker = "error message = '";
  const std::size_t found = description.find(marker);
  if (found == std::string_view::npos)
  {
    return description;
  }
  description.remove_prefix(found + marker.size());
  return description.substr(0, description.find('\''));
}

} // namespace

Lock::Lock()
  : guard_(libraryMutex)
{
  if (lockDepth++ > 0)
  {
    return;
  }
  // A handler set through HDF5's first error interface cannot be saved, so it is left to print.
  unsigned restorable = 0;
  silenced_ = H5Eauto_is_v2(H5E_DEFAULT, &restorable) >= 0 && restorable != 0 &&
    H5Eget_auto2(H5E_DEFAULT, &printer_, &printerData_) >= 0 &&
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr) >= 0;
}

Lock::~Lock()
{
  --lockDepth;
  if (silenced_)
  {
    H5Eset_auto2(H5E_DEFAULT, printer_, printerData_);
  }
}

std::string lastCause()
{
  std::string cause;
  const auto keepFirst = [](unsigned, const H5E_error2_t* entry, void* kept) -> herr_t
  {
    auto& first = *static_cast<std::string*>(kept);
    if (first.empty() && entry->desc != nullptr)
    {
      first = withoutCallDetails(entry->desc);
    }
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keepFirst, &cause);
  return cause.empty() ? "HDF5 gives no cause" : cause;
}

Id::Id(const Id& other)
  : id_(other.id_)
{
  if (id_ >= 0)
  {
    const Lock lock;
    H5Iinc_ref(id_);
  }
}

Id::~Id()
{
  if (id_ >= 0)
  {
    const Lock lock;
    H5Idec_ref(id_);
  }
}

} // namespace simhdf::h5
