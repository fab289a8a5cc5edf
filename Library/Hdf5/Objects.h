/**
 * Groups and datasets of an open HDF5 file.
 *
 *   h5::Group root = h5::openFile("run.h5");
 *   h5::Dataset nodes = root.dataset("fluid/geometry/nodes");
 *   if (nodes.shape().size() != 2) { nodes.fail("is not a table"); }
 *
 * Objects are cheap to copy, and the file closes with the last one. Each knows its file and path,
 * so every error names them.
 */
#pragma once

#include "Library/Hdf5/Values.h"

namespace simhdf::os
{
class FileWatch;
}

namespace simhdf::h5
{

class Object
{
public:
  Object(Place place, Id id, os::FileWatch* watch = nullptr);

  hid_t id() const { return id_.get(); }
  const Place& place() const { return place_; }
  const std::string& path() const { return place_.object; }
  /// The one that `openFile` was given, or null.
  os::FileWatch* watch() const { return watch_; }

  [[noreturn]] void fail(const std::string& cause) const { place_.fail(cause); }

  /// In the order of their bytes.
  std::vector<std::string> attributeNames() const;
  bool hasAttribute(const std::string& name) const;
  /// Throws if there is none.
  Attribute attribute(const std::string& name) const;
  std::optional<Attribute> findAttribute(const std::string& name) const;

  /// The same for all links to one object, which tells a cycle from a tree.
  std::string identity() const;

private:
  Place place_;
  Id id_;
  os::FileWatch* watch_;
};

class Dataset : public Object, public Values
{
public:
  Dataset(const Place& place, const Id& id, os::FileWatch* watch = nullptr);
};

enum class Kind : std::uint8_t
{
  Missing,
  Group,
  Dataset,
  /// A link that leads nowhere, or a named datatype.
  Other
};

/// Wherever a method takes a `path`, it may lead through subgroups.
class Group : public Object
{
public:
  using Object::Object;

  /// In the order of their bytes.
  std::vector<std::string> memberNames() const;

  /// Whether the link exists, whatever it leads to.
  bool has(const std::string& path) const;
  Kind kindOf(const std::string& path) const;
  bool isNamedType(const std::string& path) const;

  /// These throw if the object is missing or of another kind.
  Group group(const std::string& path) const;
  Dataset dataset(const std::string& path) const;

  /// These give nothing if it is missing, and throw if it is of another kind.
  std::optional<Group> findGroup(const std::string& path) const;
  std::optional<Dataset> findDataset(const std::string& path) const;

  /// Nothing unless `path` leads to a group. For passing over what is not ours.
  std::optional<Group> groupIfAny(const std::string& path) const;

  Place placeOf(const std::string& path) const;

private:
  Id tryToOpen(const std::string& path) const;
  Id open(const std::string& path, H5I_type_t wanted) const;
};

/// The root group of a file, opened to read. It takes no lock, so a solver can go on writing.
/// `watch` is told of this file, and of all that links, virtual datasets and raw storage lead to.
Group openFile(const std::string& path, os::FileWatch* watch = nullptr);

} // namespace simhdf::h5
