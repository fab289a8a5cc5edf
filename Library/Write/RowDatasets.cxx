#include "Library/Write/RowDatasets.h"

#include "Library/Base/Buffer.h"
#include "Library/Hdf5/TextReading.h"
#include "Library/Write/ChunkShape.h"

#include <cstring>

namespace simhdf::writing
{
using vtkhdf::Array;
using vtkhdf::Entry;
using vtkhdf::Layout;
using vtkhdf::Location;

namespace
{

Slab slabOf(const vtkhdf::Form& form, Range rows, Index components)
{
  return form.hasComponentAxis ? Slab{rows, {0, components}} : Slab{rows};
}

/// For snapshots of about that size.
h5::Chunking chunkingFor(const Target& target, Index rows, Index components)
{
  const Array& array = target.array;
  if (array.layout == Layout::Whole)
  {
    // A later step may have more components than this one.
    const Index values = std::clamp<Index>(rows * components, 128, 1 << 16);
    const Shape chunk =
      shapeOf(slabOf(array.form, {0, divideRoundingUp(values, components)}, components));
    return {chunk, chunk.size()};
  }
  const int level = target.settings.compressionLevel;
  const Index length =
    rowsInTile(rows, mostTuplesInTile(array, level, target.settings.largestChunk));
  // Components compress far better apart than interleaved.
  return {shapeOf(slabOf(array.form, {0, length}, level > 0 ? 1 : components)), 1, level};
}

/// It starts without rows.
void create(const Target& target, Index rows, Index components)
{
  Array& array = target.array;
  array.form.hasComponentAxis =
    components > 1 || (array.location() == Location::Field && array.type);
  target.commit.create(target.block, array, shapeOf(slabOf(array.form, {0, 0}, components)),
    chunkingFor(target, rows, components));
}

void writeTexts(const h5::Dataset& dataset, const Slab& slab, const std::vector<std::string>& texts)
{
  std::vector<const char*> pointers(texts.size());
  std::transform(texts.begin(), texts.end(), pointers.begin(), std::mem_fn(&std::string::c_str));
  h5::write(dataset, slab, std::nullopt, static_cast<const void*>(pointers.data()));
}

/// Replaces the dataset by one that begins with those of its rows. This goes through rank 0, and so
/// is only for what is small, or happens at most a few times to a file.
void replaceByCopy(const Target& target, const Entry& kept, Index snapshotRows)
{
  const h5::Dataset old = *target.dataset();
  const vtkhdf::Form oldForm = target.array.form;
  const Array& array = target.array;
  create(target, snapshotRows, kept.components);
  const h5::Dataset& copy = *target.dataset();
  const Index grain = h5::chunkingOf(copy).chunk.front();
  const Index batch = divideRoundingUp(Index{1} << 21, grain * kept.components) * grain;
  Buffer numbers;
  for (Index done = 0; done < kept.tuples; done += batch)
  {
    const Range rows{done, std::min(done + batch, kept.tuples)};
    const Slab from = slabOf(oldForm, rows.shifted(kept.offset), kept.components);
    const Slab to = slabOf(array.form, rows, kept.components);
    if (!array.type)
    {
      writeTexts(copy, to, h5::readTexts(old, from));
      continue;
    }
    h5::readBack(old, from, *array.type, numbers.reserve(volume(from) * sizeOf(*array.type)));
    h5::write(copy, to, array.type, numbers.data());
    if (array.layout == Layout::Rows)
    {
      // The ranks write past HDF5 and the journal, so neither may still hold these chunks.
      target.commit.change().commit();
    }
  }
}

/// A file without steps has no tables, so the length of a field array or of a list of counts tells
/// what there is. Such a dataset cannot grow in place, where a kill would leave it too long.
bool mustKeepItsLength(const Target& target)
{
  return target.array.layout == Layout::Whole &&
    target.commit.isInLoneStep(target.block.pathOf(target.array));
}

Index roundedUp(Index row, Index grain)
{
  return divideRoundingUp(row, grain) * grain;
}

} // namespace

void prepareRows(
  const Target& target, std::optional<ValueType> type, Index rows, Index parts, Index components)
{
  Array& array = target.array;
  // One rank compresses and writes a whole chunk, so a chunk should not span the parts of many.
  constexpr Index fewRows = 4096;
  const bool followsParts = target.settings.compressionLevel > 0 && parts > 1;
  const Index span =
    followsParts ? std::max(divideRoundingUp(rows, parts), std::min(rows, fewRows)) : rows;
  if (target.dataset() == nullptr)
  {
    array.type = type;
    create(target, span, components);
    return;
  }
  const Shape shape = h5::currentShape(*target.dataset());
  const h5::Chunking chunking = h5::chunkingOf(*target.dataset());
  const bool isField = array.location() == Location::Field;
  const Index columns = shape.size() > 1 ? shape[1] : 1;
  if (array.layout == Layout::Rows &&
    (chunking.growingAxes == 0 ||
      (columns > 1 && chunking.chunk[1] != (chunking.compressionLevel > 0 ? 1 : columns))))
  {
    target.dataset()->fail(
      "has been repacked into other chunks, so no step can be added to the file");
  }
  // Coordinates cannot move to a second dataset as arrays do, so their one must take both types.
  const bool isTooNarrow = type && sizeOf(*type) > sizeOf(array.type.value());
  // Particles that start as a few would else end up in millions of chunks.
  const bool isTooFine = array.layout == Layout::Rows && shape[0] <= 8 * rows &&
    16 * chunking.chunk[0] < chunkingFor(target, span, components).chunk[0];
  if (isTooNarrow || isTooFine || mustKeepItsLength(target) ||
    chunking.growingAxes < (isField ? shape.size() : 1))
  {
    array.type = isTooNarrow ? type : array.type;
    replaceByCopy(target, {0, columns, shape[0]}, span);
  }
}

Index firstFreeRow(const Target& target, bool staysUnwritten)
{
  const Index rows = h5::currentShape(*target.dataset()).front();
  if (target.array.layout == Layout::Whole)
  {
    return rows;
  }
  const h5::Chunking chunking = h5::chunkingOf(*target.dataset());
  return staysUnwritten || chunking.compressionLevel > 0 ? roundedUp(rows, chunking.chunk[0])
                                                         : rows;
}

void lengthen(const Target& target, Index rows)
{
  const Shape shape = h5::currentShape(*target.dataset());
  if (rows > shape[0] && mustKeepItsLength(target))
  {
    replaceByCopy(target, {0, shape.size() > 1 ? shape[1] : 1, shape[0]}, rows);
  }
  h5::growToHold(*target.dataset(), rowsOf(shape, {0, rows}));
}

void addUnwrittenRows(const Target& target, Index end)
{
  // A chunk that the next snapshot shared would read as zeros, and not as NaN.
  const bool isRows = target.array.layout == Layout::Rows;
  lengthen(target, isRows ? roundedUp(end, h5::chunkingOf(*target.dataset()).chunk[0]) : end);
}

Placement placeRows(const Target& target, Range rows)
{
  const Array& array = target.array;
  lengthen(target, rows.end);
  const h5::Chunking chunking = h5::chunkingOf(*target.dataset());
  return {target.block.pathOf(array), array.layout, {}, array.form, array.type.value(), rows.begin,
    boxOfRows(rows), boxOfRows({0, chunking.chunk[0]}), chunking.compressionLevel};
}

void writeWhole(
  const Target& target, const Entry& entry, std::optional<ValueType> type, const Bytes& values)
{
  Array& array = target.array;
  const Range rows{entry.offset, entry.offset + entry.tuples};
  const Slab slab = slabOf(array.form, rows, entry.components);
  if (!type)
  {
    std::vector<std::string> texts;
    for (std::size_t next = 0; next < values.size(); next += texts.back().size() + 1)
    {
      texts.emplace_back(&values[next]);
    }
    writeTexts(*target.dataset(), slab, texts);
    return;
  }
  lengthen(target, rows.end);
  if (!rows.empty())
  {
    h5::write(*target.dataset(), slab, type, values.data());
  }
  if (array.location() == Location::Mesh && type == ValueType::Int64 && !rows.empty())
  {
    array.counts.resize(rows.end);
    std::memcpy(&array.counts[rows.begin], values.data(), values.size());
  }
}

void moveToFront(const Target& target, const Entry& entry)
{
  Array& array = target.array;
  const bool isField = array.location() == Location::Field;
  const Entry kept{entry.offset, isField ? entry.components : array.form.components,
    std::clamp<Index>(h5::currentShape(*target.dataset()).front() - entry.offset, 0, entry.tuples)};
  const Shape exact = shapeOf(slabOf(array.form, {0, kept.tuples}, kept.components));
  if (entry.offset == 0 &&
    (array.layout == Layout::Rows || h5::currentShape(*target.dataset()) == exact))
  {
    return;
  }
  replaceByCopy(target, kept, kept.tuples);
  array.counts.erase(array.counts.begin(),
    array.counts.begin() + std::min<Index>(entry.offset, static_cast<Index>(array.counts.size())));
  array.counts.resize(std::min<std::size_t>(array.counts.size(), kept.tuples));
}

} // namespace simhdf::writing
