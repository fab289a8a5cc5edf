#include "Readers/Pencil/Binary/RecordFile.h"

#include "Library/Base/Limits.h"
#include "Library/Hdf5/ScatteredRead.h"
#include "Library/System/FileStamp.h"
#include "Readers/Common/InputFile.h"

#include <cerrno>
#include <cstring>

#include <fcntl.h>
#include <unistd.h>

namespace simhdf::pencil
{
namespace
{

void swapBytes(std::byte* values, Index count, Index valueBytes)
{
  for (Index i = 0; i < count; ++i, values += valueBytes)
  {
    std::reverse(values, values + valueBytes);
  }
}

} // namespace

RecordFile::RecordFile(const std::string& path, const InputFile* step)
  : place_{path, ""}
  , step_(step)
{
  if (step != nullptr)
  {
    step->dependOn(path);
  }
  // Without O_NONBLOCK, a named pipe in a file's place would never open.
  descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor_ < 0)
  {
    fail(errno == ENOENT ? "is missing" : "cannot be opened (" + systemMessage(errno) + ")");
  }
  size_ = os::FileStamp::ofOpen(descriptor_).size;
}

RecordFile::~RecordFile()
{
  close(descriptor_);
}

std::optional<Index> RecordFile::markerAt(Index offset, Encoding encoding) const
{
  if (offset < 0 || offset > size_ - encoding.markerBytes)
  {
    return std::nullopt;
  }
  const Record bytes = Record::unmarked(offset, encoding.markerBytes, encoding);
  std::int32_t narrow = 0;
  Index wide = 0;
  if (encoding.markerBytes == 4)
  {
    read(bytes, 0, ValueType::Int32, 1, &narrow);
    wide = narrow;
  }
  else
  {
    read(bytes, 0, ValueType::Int64, 1, &wide);
  }
  return wide >= -size_ && wide <= size_ ? std::optional(wide) : std::nullopt;
}

std::optional<Record> RecordFile::findRecord(Index offset, Encoding encoding) const
{
  Record record{encoding, {}, 0, offset};
  while (static_cast<Index>(record.segments.size()) < limits::membersOfGroup)
  {
    // A negative leading marker says that another segment follows, and a negative trailing one
    // that another came before.
    const std::optional<Index> leading = markerAt(record.end, encoding);
    if (!leading)
    {
      break;
    }
    const Index length = std::abs(*leading);
    const Index begin = record.end + encoding.markerBytes;
    if (markerAt(begin + length, encoding) != (record.segments.empty() ? length : -length))
    {
      break;
    }
    record.segments.push_back({begin, begin + length});
    record.bytes += length;
    record.end = begin + length + encoding.markerBytes;
    if (*leading >= 0)
    {
      return record;
    }
  }
  return std::nullopt;
}

Record RecordFile::record(Index offset, Encoding encoding, const std::string& content) const
{
  std::optional<Record> found = findRecord(offset, encoding);
  if (!found)
  {
    fail(text("is cut short or damaged: its ", size_, " bytes have no whole record of ", content,
      " at byte ", offset));
  }
  return std::move(*found);
}

std::optional<Record> RecordFile::firstRecord() const
{
  for (const Encoding encoding : encodings)
  {
    if (std::optional<Record> found = findRecord(0, encoding); found && found->bytes > 0)
    {
      return found;
    }
  }
  return std::nullopt;
}

void RecordFile::read(
  const Record& record, Index offset, ValueType type, Index count, void* values) const
{
  const Range wanted{offset, offset + count * sizeOf(type)};
  if (!Range{0, record.bytes}.contains(wanted))
  {
    fail(text("has a record of ", record.bytes, " bytes, where ", wanted.end, " are needed"));
  }
  auto* bytes = static_cast<std::byte*>(values);
  h5::ScatteredRead reading(place_, descriptor_);
  Index before = 0;
  for (const Range& segment : record.segments)
  {
    if (const Range part = intersection(wanted, {before, before + segment.size()}); !part.empty())
    {
      const Range inFile = part.shifted(segment.begin - before);
      reading.add(inFile.begin, inFile.size(), bytes + part.begin - offset);
      // Markers lie beside what is noted, and noting them would cost as much as reading them.
      if (step_ != nullptr && count > 1)
      {
        step_->noteRead(path(), {inFile.begin, inFile.end});
      }
    }
    before += segment.size();
  }
  reading.finish();
  if (record.encoding.isSwapped)
  {
    swapBytes(bytes, count, sizeOf(type));
  }
}

std::vector<double> RecordFile::reals(
  const Record& record, Index offset, ValueType type, Index count) const
{
  // A damaged count must not be allocated; `read` refuses it.
  const Index possible = std::min(count, record.bytes / sizeOf(type));
  std::vector<std::byte> stored(possible * sizeOf(type));
  read(record, offset, type, count, stored.data());
  std::vector<double> values(count);
  convertValues(stored.data(), type, values.data(), ValueType::Float64, count);
  return values;
}

void RecordFile::readBox(const StoredArray& array, const Box& box, ValueType as, void* values,
  const Box& held, Buffer& scratch) const
{
  // Rows are short, with ghosts between them. One call that reads the ghosts too, into memory that
  // stays in the cache, costs less than scattering the rows in the kernel.
  const Index valueBytes = sizeOf(array.type);
  const Index targetBytes = sizeOf(as);
  const Index longestGap = 4096 / valueBytes;
  const Index longestSpan = (Index{128} << 10) / valueBytes;
  const Index columns = box[0].size();

  std::vector<std::pair<Index, Index>> rowsInFileAndMemory;
  const auto flush = [&]
  {
    const Index first = rowsInFileAndMemory.front().first;
    const Index span = rowsInFileAndMemory.back().first + columns - first;
    std::byte* stored = scratch.reserve(span * valueBytes);
    read(array.record, array.offset + first * valueBytes, array.type, span, stored);
    for (const auto& [inFile, inMemory] : rowsInFileAndMemory)
    {
      const std::byte* row = stored + (inFile - first) * valueBytes;
      std::byte* target = static_cast<std::byte*>(values) + inMemory * targetBytes;
      if (as == array.type)
      {
        std::memcpy(target, row, columns * valueBytes);
      }
      else
      {
        convertValues(row, array.type, target, as, columns);
      }
    }
    rowsInFileAndMemory.clear();
  };
  for (Index k = box[2].begin; k < box[2].end && columns > 0; ++k)
  {
    for (Index j = box[1].begin; j < box[1].end; ++j)
    {
      const Index inFile = array.box.offsetOf(box[0].begin, j, k);
      if (!rowsInFileAndMemory.empty() &&
        (inFile - rowsInFileAndMemory.back().first - columns > longestGap ||
          inFile - rowsInFileAndMemory.front().first > longestSpan))
      {
        flush();
      }
      rowsInFileAndMemory.emplace_back(inFile, held.offsetOf(box[0].begin, j, k));
    }
  }
  if (!rowsInFileAndMemory.empty())
  {
    flush();
  }
}

} // namespace simhdf::pencil
