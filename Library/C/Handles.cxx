#include "Library/C/Handles.h"

#include <mutex>
#include <stdexcept>

namespace simhdf::c
{
namespace
{

struct Table
{
  std::mutex mutex;
  std::uintptr_t lastNumber = 0;
  std::map<simhdf_file*, std::shared_ptr<File>> files;
  std::map<simhdf_dataset*, std::pair<simhdf_file*, Dataset>> datasets;

  template <class Handle>
  Handle* newHandle()
  {
    return reinterpret_cast<Handle*>(++lastNumber); // NOLINT(performance-no-int-to-ptr)
  }
};

/// It is never destroyed: at the program's end, HDF5 and MPI may be gone already.
Table& table()
{
  static auto* const only = new Table();
  return *only;
}

template <class Map, class Handle>
auto positionOf(Map& map, Handle* handle, const char* kind)
{
  const auto found = map.find(handle);
  if (found == map.end())
  {
    throw std::runtime_error(std::string("the handle of the ") + kind +
      (handle == nullptr ? " is null" : " is closed, or was never opened"));
  }
  return found;
}

} // namespace

simhdf_file* handleFor(std::shared_ptr<File> file)
{
  const std::lock_guard lock(table().mutex);
  return table().files.emplace(table().newHandle<simhdf_file>(), std::move(file)).first->first;
}

simhdf_dataset* handleFor(simhdf_file* file, const Dataset& dataset)
{
  const std::lock_guard lock(table().mutex);
  return table()
    .datasets.try_emplace(table().newHandle<simhdf_dataset>(), file, dataset)
    .first->first;
}

std::shared_ptr<File> fileOf(simhdf_file* handle)
{
  const std::lock_guard lock(table().mutex);
  return positionOf(table().files, handle, "file")->second;
}

Dataset datasetOf(simhdf_dataset* handle)
{
  const std::lock_guard lock(table().mutex);
  return positionOf(table().datasets, handle, "dataset")->second.second;
}

std::shared_ptr<File> release(simhdf_file* handle)
{
  const std::lock_guard lock(table().mutex);
  auto& datasets = table().datasets;
  for (auto next = datasets.begin(); next != datasets.end();)
  {
    next = next->second.first == handle ? datasets.erase(next) : std::next(next);
  }
  return std::move(table().files.extract(positionOf(table().files, handle, "file")).mapped());
}

} // namespace simhdf::c
