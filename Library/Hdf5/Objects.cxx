#include "Library/Hdf5/Objects.h"

#include "Library/Base/Limits.h"
#include "Library/Hdf5/Opening.h"
#include "Library/Hdf5/Versions.h"
#include "Library/System/FileWatch.h"

namespace simhdf::h5
{
namespace
{

/// What HDF5 calls for each link or attribute. No exception may pass through HDF5.
template <class Information>
herr_t addName(hid_t, const char* name, const Information*, void* list)
{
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
}

/// An external link may have led to another file.
template <class Opened>
Opened watched(Opened object)
{
  if (object.watch() != nullptr)
  {
    object.watch()->add(fileNameOf(object));
  }
  return object;
}

} // namespace

Object::Object(Place place, Id id, os::FileWatch* watch)
  : place_(std::move(place))
  , id_(std::move(id))
  , watch_(watch)
{
}

std::vector<std::string> Object::attributeNames() const
{
  std::vector<std::string> names;
  if (call(place_, "has unreadable attributes", H5Aiterate2, id(), H5_INDEX_NAME, H5_ITER_INC,
        nullptr, addName<H5A_info_t>, &names) > 0)
  {
    fail(text("has more attributes than the limit of ", limits::membersOfGroup));
  }
  return names;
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

Dataset::Dataset(const Place& place, const Id& id, os::FileWatch* watch)
  : Object(place, id, watch)
  , Values(place, id, H5Dget_type, H5Dget_space,
      [](hid_t dataset, hid_t memoryType, void* memory)
      { return H5Dread(dataset, memoryType, H5S_ALL, H5S_ALL, H5P_DEFAULT, memory); })
{
}

std::vector<std::string> Group::memberNames() const
{
  std::vector<std::string> names;
  if (call(place(), "cannot be listed", H5Literate, id(), H5_INDEX_NAME, H5_ITER_INC, nullptr,
        addName<H5L_info_t>, &names) > 0)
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
  const Id object = tryToOpen(path);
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

bool Group::isNamedType(const std::string& path) const
{
  const Lock lock;
  return H5Iget_type(tryToOpen(path).get()) == H5I_DATATYPE;
}

Id Group::tryToOpen(const std::string& path) const
{
  const Lock lock;
  Id object(H5Oopen(id(), path.c_str(), H5P_DEFAULT));
  // A dataset that is open already can be opened again only in the same way.
  const bool isOpenOtherwise =
    object.get() < 0 && lastCause().find("external file prefix") != std::string::npos;
  if (isOpenOtherwise)
  {
    return openWithRawFilesBeside(*this, path);
  }
  return object;
}

Id Group::open(const std::string& path, H5I_type_t wanted) const
{
  const Lock lock;
  Id object = tryToOpen(path);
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
  return watched(Group(placeOf(path), open(path, H5I_GROUP), watch()));
}

Dataset Group::dataset(const std::string& path) const
{
  const Lock lock;
  if (Dataset opened = watched(Dataset(placeOf(path), open(path, H5I_DATASET), watch()));
      !checkOtherFiles(opened))
  {
    return opened;
  }
  return {placeOf(path), openWithRawFilesBeside(*this, path), watch()};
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
  if (found.get() < 0)
  {
    return std::nullopt;
  }
  return watched(Group(placeOf(path), std::move(found), watch()));
}

Place Group::placeOf(const std::string& path) const
{
  if (!path.empty() && path.front() == '/')
  {
    return {place().file, path};
  }
  return {place().file, (this->path() == "/" ? "/" : this->path() + "/") + path};
}

Group openFile(const std::string& path, os::FileWatch* watch)
{
  if (watch != nullptr)
  {
    watch->add(path);
  }
  const Place place{path, "/"};
  const Id file = openToRead(path);
  return {
    place, Id(call(place, "cannot be opened", H5Gopen2, file.get(), "/", H5P_DEFAULT)), watch};
}

} // namespace simhdf::h5
