/**
 * Owned HDF5 identifiers, and the one way in which SimHDF calls HDF5.
 *
 *   h5::Id space(h5::call(place, "cannot read its shape", H5Dget_space, dataset.id()));
 *
 * A call holds a lock, since most builds of HDF5 are not thread-safe. It keeps HDF5 from printing
 * for its own duration only, since other code in the process shares the library. A negative result
 * becomes an Error that names the place, what was tried, and HDF5's own cause.
 */
#pragma once

#include "Library/Base/Error.h"
#include "Library/Hdf5/Api.h"

#include <mutex>
#include <string>
#include <utility>

namespace simhdf::h5
{

/// What a message points at.
struct Place
{
  std::string file;
  std::string object;

  [[noreturn]] void fail(const std::string& cause) const { throw Error(file, object, cause); }
};

/// The right to call HDF5 without its printing errors, for as long as this lives.
class Lock
{
public:
  Lock();
  ~Lock();
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;

private:
  std::lock_guard<std::recursive_mutex> guard_;
  H5E_auto2_t printer_ = nullptr;
  void* printerData_ = nullptr;
  bool silenced_ = false;
};

/// The innermost entry of HDF5's error stack. Call it under the Lock of the call that failed.
std::string lastCause();

template <class Function, class... Arguments>
auto call(const Place& place, const char* failure, const Function& function, Arguments... arguments)
{
  const Lock lock;
  const auto result = function(arguments...);
  if (result < 0)
  {
    place.fail(text(failure, " (", lastCause(), ")"));
  }
  return result;
}

/// One reference to an identifier of any kind. A copy is another reference.
class Id
{
public:
  Id() = default;
  explicit Id(hid_t adopted)
    : id_(adopted)
  {
  }
  Id(const Id& other);
  Id(Id&& other) noexcept
    : id_(other.release())
  {
  }
  Id& operator=(Id other) noexcept
  {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Id();

  hid_t get() const { return id_; }

  /// Gives up the reference, to a caller that must know whether closing works.
  hid_t release() { return std::exchange(id_, H5I_INVALID_HID); }

private:
  hid_t id_ = H5I_INVALID_HID;
};

} // namespace simhdf::h5
