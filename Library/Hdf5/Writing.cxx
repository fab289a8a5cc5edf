#include "Library/Hdf5/Writing.h"

#include "Library/Hdf5/Selection.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace simhdf::h5
{
namespace
{

constexpr const char* uncreatable = "cannot be created";
constexpr const char* notWritten = "cannot be written";

Id linkCreation(const Place& place)
{
  Id list(call(place, uncreatable, H5Pcreate, H5P_LINK_CREATE));
  call(place, uncreatable, H5Pset_create_intermediate_group, list.get(), 1U);
  return list;
}

Id textType(const Place& place, std::size_t size)
{
  Id type(call(place, uncreatable, H5Tcopy, H5T_C_S1));
  call(place, uncreatable, H5Tset_size, type.get(), size);
  return type;
}

Id typeIdOf(const Place& place, std::optional<ValueType> type)
{
  return type ? Id(call(place, uncreatable, H5Tcopy, nativeType(*type)))
              : textType(place, H5T_VARIABLE);
}

Id createSpace(const Place& place, const Shape& shape, std::size_t growingAxes = 0)
{
  const std::vector<hsize_t> sizes(shape.begin(), shape.end());
  std::vector<hsize_t> limits = sizes;
  std::fill_n(limits.begin(), growingAxes, H5S_UNLIMITED);
  return Id(call(place, uncreatable, H5Screate_simple, static_cast<int>(sizes.size()), sizes.data(),
    limits.data()));
}

void writeAttribute(
  const Object& object, const std::string& name, hid_t type, const Shape& shape, const void* values)
{
  const Place place{object.place().file, "attribute " + name + " of " + object.path()};
  const Id attribute(object.hasAttribute(name)
      ? call(place, notWritten, H5Aopen, object.id(), name.c_str(), H5P_DEFAULT)
      : call(place, uncreatable, H5Acreate2, object.id(), name.c_str(), type,
          createSpace(place, shape).get(), H5P_DEFAULT, H5P_DEFAULT));
  call(place, notWritten, H5Awrite, attribute.get(), type, values);
}

/// Of fixed length, which parallel HDF5 reads too.
void writeTextAttribute(const Object& object, const std::string& name, const Shape& shape,
  const std::vector<std::string>& values)
{
  std::size_t width = 1;
  for (const std::string& value : values)
  {
    width = std::max(width, value.size());
  }
  std::string padded;
  for (const std::string& value : values)
  {
    padded.append(value).append(width - value.size(), '\0');
  }
  const Lock lock;
  const Id type = textType(object.place(), width);
  call(object.place(), uncreatable, H5Tset_strpad, type.get(), H5T_STR_NULLPAD);
  writeAttribute(object, name, type.get(), shape, padded.data());
}

struct Extents
{
  Shape current;
  std::size_t growingAxes;
};

Extents extentsOf(const Dataset& dataset)
{
  constexpr const char* failure = "has an unreadable shape";
  const Id space(call(dataset.place(), failure, H5Dget_space, dataset.id()));
  std::array<hsize_t, H5S_MAX_RANK> sizes{};
  std::array<hsize_t, H5S_MAX_RANK + 1> limits{};
  const int axes = call(
    dataset.place(), failure, H5Sget_simple_extent_dims, space.get(), sizes.data(), limits.data());
  Extents extents{Shape(sizes.begin(), sizes.begin() + axes), 0};
  while (limits.at(extents.growingAxes) == H5S_UNLIMITED)
  {
    ++extents.growingAxes;
  }
  return extents;
}

Id groupCreation(const Place& place, Listing listing)
{
  Id creation(call(place, uncreatable, H5Pcreate, H5P_GROUP_CREATE));
  if (listing == Listing::AsCreated)
  {
    call(place, uncreatable, H5Pset_link_creation_order, creation.get(),
      H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED);
  }
  return creation;
}

Id datasetCreation(const Place& place, std::optional<ValueType> type, const Chunking& chunking)
{
  Id creation(call(place, uncreatable, H5Pcreate, H5P_DATASET_CREATE));
  call(place, uncreatable, H5Pset_obj_track_times, creation.get(), false);
  if (!chunking.chunk.empty())
  {
    const std::vector<hsize_t> chunk(chunking.chunk.begin(), chunking.chunk.end());
    call(place, uncreatable, H5Pset_chunk, creation.get(), static_cast<int>(chunk.size()),
      chunk.data());
    if (type && isFloat(*type))
    {
      const double missing = NAN;
      call(place, uncreatable, H5Pset_fill_value, creation.get(), H5T_NATIVE_DOUBLE, &missing);
    }
  }
  if (chunking.compressionLevel > 0)
  {
    call(place, uncreatable, H5Pset_shuffle, creation.get());
    call(place, uncreatable, H5Pset_deflate, creation.get(), chunking.compressionLevel);
  }
  return creation;
}

} // namespace

Group createGroup(const Group& parent, const std::string& path, Listing listing)
{
  const Place place = parent.placeOf(path);
  const Lock lock;
  return {place,
    Id(call(place, uncreatable, H5Gcreate2, parent.id(), path.c_str(), linkCreation(place).get(),
      groupCreation(place, listing).get(), H5P_DEFAULT))};
}

Dataset createDataset(const Group& parent, const std::string& path, std::optional<ValueType> type,
  const Shape& shape, const Chunking& chunking)
{
  const Place place = parent.placeOf(path);
  const Lock lock;
  return {place,
    Id(call(place, uncreatable, H5Dcreate2, parent.id(), path.c_str(), typeIdOf(place, type).get(),
      createSpace(place, shape, chunking.growingAxes).get(), linkCreation(place).get(),
      datasetCreation(place, type, chunking).get(), H5P_DEFAULT))};
}

Group createUnlinkedGroup(const Group& file, const std::string& path, Listing listing)
{
  const Place place = file.placeOf(path);
  const Lock lock;
  Id group(call(place, uncreatable, H5Gcreate_anon, file.id(), groupCreation(place, listing).get(),
    H5P_DEFAULT));
  call(place, uncreatable, H5Oincr_refcount, group.get());
  return {place, std::move(group)};
}

Dataset createUnlinkedDataset(const Group& file, const std::string& path,
  std::optional<ValueType> type, const Shape& shape, const Chunking& chunking)
{
  const Place place = file.placeOf(path);
  const Lock lock;
  const Id dataset(call(place, uncreatable, H5Dcreate_anon, file.id(), typeIdOf(place, type).get(),
    createSpace(place, shape, chunking.growingAxes).get(),
    datasetCreation(place, type, chunking).get(), H5P_DEFAULT));
  call(place, uncreatable, H5Oincr_refcount, dataset.get());
  return {place, dataset};
}

Chunking chunkingOf(const Dataset& dataset)
{
  constexpr const char* failure = "has an unreadable layout";
  const Place& place = dataset.place();
  const Id creation(call(place, failure, H5Dget_create_plist, dataset.id()));
  Chunking chunking{{}, extentsOf(dataset).growingAxes};
  if (call(place, failure, H5Pget_layout, creation.get()) == H5D_CHUNKED)
  {
    std::array<hsize_t, H5S_MAX_RANK> sizes{};
    const int axes = call(place, failure, H5Pget_chunk, creation.get(), H5S_MAX_RANK, sizes.data());
    chunking.chunk.assign(sizes.begin(), sizes.begin() + axes);
  }
  std::vector<H5Z_filter_t> filters(call(place, failure, H5Pget_nfilters, creation.get()));
  for (std::size_t i = 0; i < filters.size(); ++i)
  {
    std::size_t parameters = 1;
    unsigned level = 1;
    filters[i] = call(place, failure, H5Pget_filter2, creation.get(), i, nullptr, &parameters,
      &level, 0, nullptr, nullptr);
    chunking.compressionLevel = static_cast<int>(std::clamp(level, 1U, 9U));
  }
  const std::vector<H5Z_filter_t> ours{H5Z_FILTER_SHUFFLE, H5Z_FILTER_DEFLATE};
  if ((!filters.empty() && filters != ours) ||
    (dataset.isNumeric() && !dataset.storedType().isNative()))
  {
    dataset.fail("has a filter other than shuffle with deflate, or another machine's byte order");
  }
  return chunking;
}

Shape currentShape(const Dataset& dataset)
{
  return extentsOf(dataset).current;
}

void growToHold(const Dataset& dataset, const Slab& part)
{
  const Shape shape = currentShape(dataset);
  if (shape.size() != part.size())
  {
    dataset.fail(text("has the shape ", toString(shape), ", not ", part.size(), " axes"));
  }
  std::vector<hsize_t> sizes;
  for (std::size_t axis = 0; axis < shape.size(); ++axis)
  {
    sizes.push_back(std::max(shape[axis], part[axis].end));
  }
  if (Shape(sizes.begin(), sizes.end()) != shape)
  {
    call(dataset.place(), "cannot be extended", H5Dset_extent, dataset.id(), sizes.data());
  }
}

void write(
  const Dataset& dataset, const Slab& part, std::optional<ValueType> type, const void* values)
{
  const Place& place = dataset.place();
  const Lock lock;
  growToHold(dataset, part);
  call(place, notWritten, H5Dwrite, dataset.id(), typeIdOf(place, type).get(),
    select(place, part, part).get(), select(place, part, wholeSlab(currentShape(dataset))).get(),
    H5P_DEFAULT, values);
}

void readBack(const Dataset& dataset, const Slab& part, ValueType type, void* values)
{
  const Place& place = dataset.place();
  const Lock lock;
  call(place, "cannot be read", H5Dread, dataset.id(), nativeType(type),
    select(place, part, part).get(), select(place, part, wholeSlab(currentShape(dataset))).get(),
    H5P_DEFAULT, values);
}

void setAttribute(const Object& object, const std::string& name, ValueType type, const Shape& shape,
  const void* values)
{
  writeAttribute(object, name, nativeType(type), shape, values);
}

void setAttribute(const Object& object, const std::string& name, const std::string& value)
{
  writeTextAttribute(object, name, {}, {value});
}

void setAttribute(
  const Object& object, const std::string& name, const std::vector<std::string>& values)
{
  writeTextAttribute(object, name, {static_cast<Index>(values.size())}, values);
}

void link(const Object& object, const Group& parent, const std::string& path)
{
  const Place place = parent.placeOf(path);
  const Lock lock;
  call(place, uncreatable, H5Olink, object.id(), parent.id(), path.c_str(),
    linkCreation(place).get(), H5P_DEFAULT);
}

void linkSoftly(const std::string& target, const Group& parent, const std::string& name)
{
  call(parent.placeOf(name), uncreatable, H5Lcreate_soft, target.c_str(), parent.id(), name.c_str(),
    H5P_DEFAULT, H5P_DEFAULT);
}

void unlink(const Group& parent, const std::string& path)
{
  const Place place = parent.placeOf(path);
  constexpr const char* failure = "cannot be unlinked";
  const Id object(call(place, failure, H5Oopen, parent.id(), path.c_str(), H5P_DEFAULT));
  call(place, failure, H5Oincr_refcount, object.get());
  call(place, failure, H5Ldelete, parent.id(), path.c_str(), H5P_DEFAULT);
}

} // namespace simhdf::h5
