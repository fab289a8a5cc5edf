#include "Library/Hdf5/Objects.h"

#include "Library/Base/Limits.h"
#include "Library/Hdf5/Versions.h"

#include <filesystem>

namespace simhdf::h5
{

Object::Object(Place place, Id id)
  : place_(std::move(place))
  , id_(std::move(id))
{
}

bool Object::hasAttribute(const std::string& name) const
{
  return call(place_, "has unreadable attributes", H5Aexists, id(), name.c_str()) > 0;
}

Attribute Object::attribute(const std::string& name) const
{
  std::optional<Attribute> found = findAttribute(name);
  if (!found)
  {
    fail("has no attribute " + name);
  }
  return std::move(*found);
}

std::optional<Attribute> Object::findAttribute(const std::string& name) const
{
  const Lock lock;
  if (!hasAttribute(name))
  {
    return std::nullopt;
  }
  const Place place{place_.file, "attribute " + name + " of " + path()};
  return Attribute(
    place, Id(call(place, "cannot be opened", H5Aopen, id(), name.c_str(), H5P_DEFAULT)));
}

std::string Object::identity() const
{
  std::string identity;
  call(place_, "cannot be identified", versions::objectIdentity, id(), &identity);
  return identity;
}

Dataset::Dataset(const Place& place, const Id& id)
  : Object(place, id)
  , Values(place, id, H5Dget_type, H5Dget_space,
      [](hid_t dataset, hid_t memoryType, void* memory)
      { return H5Dread(dataset, memoryType, H5S_ALL, H5S_ALL, H5P_DEFAULT, memory); })
{
}

std::vector<std::string> Group::memberNames() const
{
  std::vector<std::string> names;
  const auto add = [](hid_t, const char* name, const H5L_info_t*, void* list) -> herr_t
  {
    // No exception may pass through HDF5.
    try
    {
      auto& listed = *static_cast<std::vector<std::string>*>(list);
      listed.emplace_back(name);
      return listed.size() > limits::membersOfGroup ? 1 : 0;
    }
    catch (const std::bad_alloc&)
    {
      return -1;
    }
  };
  if (call(place(), "cannot be listed", H5Literate, id(), H5_INDEX_NAME, H5_ITER_INC, nullptr, +add,
        &names) > 0)
  {
    fail(text("has more members than the limit of ", limits::membersOfGroup));
  }
  return names;
}

bool Group::has(const std::string& path) const
{
  // HDF5 fails, rather than say no, when a group on the way is missing.
  const Lock lock;
  return !path.empty() && H5Lexists(id(), path.c_str(), H5P_DEFAULT) > 0;
}

Kind Group::kindOf(const std::string& path) const
{
  const Lock lock;
  const Id object(H5Oopen(id(), path.c_str(), H5P_DEFAULT));
  switch (H5Iget_type(object.get()))
  {
    case H5I_GROUP:
      return Kind::Group;
    case H5I_DATASET:
      return Kind::Dataset;
    default:
      return has(path) ? Kind::Other : Kind::Missing;
  }
}

Id Group::open(const std::string& path, H5I_type_t wanted) const
{
  const Lock lock;
  Id object(H5Oopen(id(), path.c_str(), H5P_DEFAULT));
  if (object.get() < 0)
  {
    const std::string cause = lastCause();
    placeOf(path).fail(has(path) ? "cannot be opened (" + cause + ")" : "is missing");
  }
  if (H5Iget_type(object.get()) != wanted)
  {
    placeOf(path).fail(wanted == H5I_GROUP ? "is not a group" : "is not a dataset");
  }
  return object;
}

Group Group::group(const std::string& path) const
{
  return {placeOf(path), open(path, H5I_GROUP)};
}

Dataset Group::dataset(const std::string& path) const
{
  const Lock lock;
  return {placeOf(path), open(path, H5I_DATASET)};
}

std::optional<Group> Group::findGroup(const std::string& path) const
{
  return has(path) ? std::optional(group(path)) : std::nullopt;
}

std::optional<Dataset> Group::findDataset(const std::string& path) const
{
  return has(path) ? std::optional(dataset(path)) : std::nullopt;
}

std::optional<Group> Group::groupIfAny(const std::string& path) const
{
  const Lock lock;
  Id found(H5Gopen2(id(), path.c_str(), H5P_DEFAULT));
  return found.get() < 0 ? std::nullopt : std::optional(Group(placeOf(path), std::move(found)));
}

Place Group::placeOf(const std::string& path) const
{
  if (!path.empty() && path.front() == '/')
  {
    return {place().file, path};
  }
  return {place().file, (this->path() == "/" ? "/" : this->path() + "/") + path};
}

Group openFile(const std::string& path)
{
  const Place place{path, ""};
  std::error_code problem;
  if (!std::filesystem::is_regular_file(path, problem))
  {
    place.fail("cannot be opened (" + (problem ? problem.message() : "not a regular file") + ")");
  }

  constexpr const char* failure = "cannot be opened as an HDF5 file";
  const Lock lock;
  const Id access(call(place, failure, H5Pcreate, H5P_FILE_ACCESS));
  // SlabReader reads through this driver's descriptor. A chunk cache of 64 KiB serves tables with
  // small chunks, and lets large chunks go straight to their place.
  call(place, failure, H5Pset_fapl_sec2, access.get());
  call(place, failure, H5Pset_cache, access.get(), 0, 31, 1 << 16, 1.0);
  call(place, failure, H5Pset_file_locking, access.get(), false, true);
  Id file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access.get()));
  if (file.get() < 0)
  {
    const std::string cause = lastCause();
    if (cause.find("locking") == std::string::npos)
    {
      place.fail(text(failure, " (", cause, ")"));
    }
    // Other code in this process, such as h5py, has it open. HDF5 shares that, but only on its
    // terms.
    file = Id(call(place, failure, H5Fopen, path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT));
  }
  return {{path, "/"}, Id(call(place, failure, H5Gopen2, file.get(), "/", H5P_DEFAULT))};
}

} // namespace simhdf::h5
