/**
 * Creating and changing groups, datasets and attributes.
 *
 *   h5::Dataset table = h5::createDataset(group, "Steps/Values", type, { 0 }, { { 256 }, 1 });
 *   h5::write(table, { { row, row + 1 } }, type, &time);           // grows the table
 *   h5::setAttribute(group, "NSteps", ValueType::Int64, {}, &count);
 *
 * A path may lead through groups that do not exist yet. Where a type is optional, none means text,
 * whose values in memory are `const char*`.
 */
#pragma once

#include "Library/Hdf5/Objects.h"

namespace simhdf::h5
{

struct Chunking
{
  /// Empty for a contiguous dataset. Chunks that are never written read as NaN, or as 0.
  Shape chunk;
  /// How many of the leading axes can grow.
  std::size_t growingAxes = 0;
  /// Above 0, chunks are shuffled and deflated.
  int compressionLevel = 0;
};

/// The order in which a group can list its members: by name alone, or also as they were created.
enum class Listing : std::uint8_t
{
  ByName,
  AsCreated
};

Group createGroup(const Group& parent, const std::string& path, Listing listing = Listing::ByName);

Dataset createDataset(const Group& parent, const std::string& path, std::optional<ValueType> type,
  const Shape& shape, const Chunking& chunking);

/// These two create an object in `file` that no group links to yet, and that is never freed. `path`
/// is for messages.
Group createUnlinkedGroup(const Group& file, const std::string& path, Listing listing);
Dataset createUnlinkedDataset(const Group& file, const std::string& path,
  std::optional<ValueType> type, const Shape& shape, const Chunking& chunking);

/// Throws unless `createDataset` could have made the dataset.
Chunking chunkingOf(const Dataset& dataset);

/// A Dataset's own `shape()` is the one that it had when it was opened.
Shape currentShape(const Dataset& dataset);

/// Lengthens each axis that `part` reaches beyond.
void growToHold(const Dataset& dataset, const Slab& part);

/// Writes `values`, which hold `part`, and grows the dataset if it must.
void write(
  const Dataset& dataset, const Slab& part, std::optional<ValueType> type, const void* values);

/// Reads `part` of a dataset that may have grown since it was opened.
void readBack(const Dataset& dataset, const Slab& part, ValueType type, void* values);

/// An attribute that exists is overwritten where it lies, and must have that shape.
void setAttribute(const Object& object, const std::string& name, ValueType type, const Shape& shape,
  const void* values);
void setAttribute(const Object& object, const std::string& name, const std::string& value);
void setAttribute(
  const Object& object, const std::string& name, const std::vector<std::string>& values);

void link(const Object& object, const Group& parent, const std::string& path);
void linkSoftly(const std::string& target, const Group& parent, const std::string& name);

/// Removes a link, but never frees its object: a reader may be in the middle of it.
void unlink(const Group& parent, const std::string& path);

} // namespace simhdf::h5
