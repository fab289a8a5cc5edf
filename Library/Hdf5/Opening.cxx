#include "Library/Hdf5/Opening.h"

#include "Library/Hdf5/Storage.h"
#include "Library/Hdf5/Versions.h"
#include "Library/System/FileWatch.h"

#include <array>
#include <cstdlib>
#include <filesystem>
#include <set>

namespace simhdf::h5
{
namespace
{

namespace fs = std::filesystem;

constexpr const char* cannotOpen = "cannot be opened as an HDF5 file";
constexpr const char* unreadableLayout = "has an unreadable layout";

bool mentions(const std::string& cause, const char* phrase)
{
  return cause.find(phrase) != std::string::npos;
}

/// Switches `access` to a copy of the plain driver that cannot lock. HDF5_USE_FILE_LOCKING
/// overrides the property that asks for no locks, but not this; and with it, HDF5 also opens a file
/// that is marked as open for writing.
void useDriverWithoutLocks(const Place& place, const Id& access)
{
  H5FD_t* plain = H5FDopen(place.file.c_str(), H5F_ACC_RDONLY, access.get(), HADDR_UNDEF);
  if (plain == nullptr)
  {
    place.fail(text(cannotOpen, " (", lastCause(), ")"));
  }
  H5FD_class_t description = *plain->cls;
  H5FDclose(plain);
  description.lock = nullptr;
  description.unlock = nullptr;
  description.terminate = nullptr;
  const Id driver(call(place, cannotOpen, H5FDregister, &description));
  call(place, cannotOpen, H5Pset_driver, access.get(), driver.get(), nullptr);
}

/// For the calls that give a name's length when they get no buffer.
template <class Function, class... Arguments>
std::string nameFrom(const Place& place, const Function& function, Arguments... arguments)
{
  std::string name(call(place, unreadableLayout, function, arguments..., nullptr, 0), '\0');
  call(place, unreadableLayout, function, arguments..., name.data(), name.size() + 1);
  return name;
}

void watchFile(const Object& user, const fs::path& file)
{
  if (user.watch() != nullptr)
  {
    user.watch()->add(file);
  }
}

bool isFile(const fs::path& path)
{
  std::error_code missing;
  return fs::is_regular_file(path, missing);
}

/// The places in which HDF5 looks for the source file of a virtual dataset, in its order.
std::vector<fs::path> placesOfSource(fs::path name, const fs::path& folder)
{
  std::vector<fs::path> places;
  if (name.is_absolute())
  {
    places.push_back(std::exchange(name, name.filename()));
  }
  const char* variable = std::getenv("HDF5_VDS_PREFIX");
  std::istringstream prefixes(variable != nullptr ? variable : "");
  for (std::string prefix; std::getline(prefixes, prefix, ':');)
  {
    const std::string origin = "${ORIGIN}";
    const bool isFromOrigin = prefix.rfind(origin, 0) == 0;
    places.push_back(
      fs::path(isFromOrigin ? folder.string() + '/' + prefix.substr(origin.size()) : prefix) /
      name);
  }
  places.insert(places.end(), {folder / name, name});
  return places;
}

/// A stored name has %% for a percent sign. Nothing if it has %b, which stands for any number of
/// sources.
std::optional<std::string> literalName(const std::string& stored)
{
  std::string name;
  for (std::size_t i = 0; i < stored.size(); ++i)
  {
    if (stored[i] == '%' && stored[++i] != '%')
    {
      return std::nullopt;
    }
    name += stored[i];
  }
  return name;
}

void checkSource(const Dataset& dataset, const std::string& name, const std::string& path)
{
  const fs::path own = fileNameOf(dataset);
  const std::vector<fs::path> places =
    name == "." ? std::vector{own} : placesOfSource(name, own.parent_path());
  const auto found = std::find_if(places.begin(), places.end(), isFile);
  if (found == places.end())
  {
    watchFile(dataset, own.parent_path() / name);
    dataset.fail("is a virtual dataset whose source file \"" + name + "\" is missing");
  }
  watchFile(dataset, *found);

  // HDF5 opens a source with these settings, and takes any failure for an empty source.
  const Place place{dataset.place().file,
    text(dataset.path(), ": is a virtual dataset whose source ", found->string())};
  const Id ownFile(call(place, cannotOpen, H5Iget_file_id, dataset.id()));
  const Id access(call(place, cannotOpen, H5Fget_access_plist, ownFile.get()));
  const Id file = name == "."
    ? ownFile
    : Id(call(place, cannotOpen, H5Fopen, found->c_str(), H5F_ACC_RDONLY, access.get()));
  const Id root(call(place, cannotOpen, H5Gopen2, file.get(), "/", H5P_DEFAULT));
  Group({text(place.file, ": ", place.object), "/"}, root, dataset.watch()).dataset(path);
}

void checkSources(const Dataset& dataset, const Id& creation)
{
  // A source may be virtual too. The lock on HDF5 guards this count.
  static int depth = 0;
  constexpr int deepest = 8;
  const std::unique_ptr<int, void (*)(int*)> level(&++depth, [](int* count) { --*count; });
  if (depth > deepest)
  {
    dataset.fail(text("is in a cycle of virtual datasets, or more than ", deepest, " deep"));
  }
  const Place& place = dataset.place();
  std::size_t count = 0;
  call(place, unreadableLayout, H5Pget_virtual_count, creation.get(), &count);
  std::set<std::pair<std::string, std::string>> checked;
  for (std::size_t i = 0; i < count; ++i)
  {
    const auto name = literalName(nameFrom(place, H5Pget_virtual_filename, creation.get(), i));
    const auto path = literalName(nameFrom(place, H5Pget_virtual_dsetname, creation.get(), i));
    if (name && path && checked.emplace(*name, *path).second)
    {
      checkSource(dataset, *name, *path);
    }
  }
}

bool checkRawFiles(const Dataset& dataset, const Id& creation, int count)
{
  const Place& place = dataset.place();
  const Id type(call(place, unreadableLayout, H5Dget_type, dataset.id()));
  auto bytesLeft = static_cast<hsize_t>(dataset.size()) * H5Tget_size(type.get());
  const fs::path beside = fs::path(fileNameOf(dataset)).parent_path();
  const bool userHasChosen = std::getenv("HDF5_EXTFILE_PREFIX") != nullptr;
  bool areBeside = false;
  for (int i = 0; i < count && bytesLeft > 0 && !userHasChosen; ++i)
  {
    std::array<char, 4096> name{};
    versions::ExternalOffset offset = 0;
    hsize_t size = 0;
    call(place, unreadableLayout, H5Pget_external, creation.get(), i, name.size() - 1, name.data(),
      &offset, &size);
    if (i == 0)
    {
      areBeside = isFile(beside / name.data()) || !isFile(name.data());
    }
    const fs::path file = areBeside ? beside / name.data() : name.data();
    watchFile(dataset, file);
    size = std::min(size, bytesLeft);
    bytesLeft -= size;
    if (static_cast<hsize_t>(os::FileStamp::of(file).size) < offset + size)
    {
      dataset.fail(text("keeps its values in the file ", file.string(), ", which is ",
        isFile(file) ? "too short" : "missing"));
    }
  }
  return areBeside;
}

} // namespace

Id openToRead(const std::string& path)
{
  const Place place{path, ""};
  std::error_code problem;
  if (!fs::is_regular_file(path, problem))
  {
    place.fail("cannot be opened (" + (problem ? problem.message() : "not a regular file") + ")");
  }

  const Lock lock;
  const Id access(call(place, cannotOpen, H5Pcreate, H5P_FILE_ACCESS));
  // SlabReader reads through this driver's descriptor. A chunk cache of 64 KiB serves tables with
  // small chunks, and lets large chunks go straight to their place.
  call(place, cannotOpen, H5Pset_fapl_sec2, access.get());
  call(place, cannotOpen, H5Pset_cache, access.get(), 0, 31, 1 << 16, 1.0);
  call(place, cannotOpen, H5Pset_file_locking, access.get(), false, true);
  Id file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access.get()));
  if (file.get() >= 0)
  {
    return file;
  }
  const std::string cause = lastCause();
  if (mentions(cause, "locking"))
  {
    // Other code in this process, such as h5py, has it open. HDF5 shares it only if the settings
    // are the same.
    return Id(call(place, cannotOpen, H5Fopen, path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT));
  }

  // It may be a writer that stands in the way: by its lock, or by its mark in the file.
  if (mentions(cause, "already open for write"))
  {
    // HDF5 waits twice as long after each failed attempt, and would make a hundred.
    const Id patient(call(place, cannotOpen, H5Pcopy, access.get()));
    call(place, cannotOpen, H5Pset_metadata_read_attempts, patient.get(), 20);
    file = Id(H5Fopen(path.c_str(), H5F_ACC_RDONLY | H5F_ACC_SWMR_READ, patient.get()));
  }
  if (file.get() < 0)
  {
    useDriverWithoutLocks(place, access);
    file = Id(call(place, cannotOpen, H5Fopen, path.c_str(), H5F_ACC_RDONLY, access.get()));
  }
  return file;
}

std::string fileNameOf(const Object& object)
{
  return nameFrom(object.place(), H5Fget_name, object.id());
}

bool checkOtherFiles(const Dataset& dataset)
{
  const Lock lock;
  // Copying the creation properties costs as much as opening, and values with an address need none.
  if (hasAddress(dataset))
  {
    return false;
  }
  const Place& place = dataset.place();
  const Id creation(call(place, unreadableLayout, H5Dget_create_plist, dataset.id()));
  if (call(place, unreadableLayout, H5Pget_layout, creation.get()) == H5D_VIRTUAL)
  {
    checkSources(dataset, creation);
  }
  const int rawFiles = call(place, unreadableLayout, H5Pget_external_count, creation.get());
  return rawFiles > 0 && checkRawFiles(dataset, creation, rawFiles);
}

Id openWithRawFilesBeside(const Group& parent, const std::string& path)
{
  const Lock lock;
  const Id access(call(parent.place(), unreadableLayout, H5Pcreate, H5P_DATASET_ACCESS));
  call(parent.place(), unreadableLayout, H5Pset_efile_prefix, access.get(), "${ORIGIN}");
  return Id(H5Dopen2(parent.id(), path.c_str(), access.get()));
}

} // namespace simhdf::h5
