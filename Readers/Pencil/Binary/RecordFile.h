/**
 * A Fortran unformatted file. Each record lies between two markers that give its length.
 *
 *   const RecordFile file("data/proc0/grid.dat");
 *   const std::optional<Record> first = file.firstRecord();
 *   std::vector<double> values = file.reals(*first, 0, ValueType::Float32, 3);
 *
 * Any thread may read, and several at once.
 */
#pragma once

#include "Library/Base/Box.h"
#include "Library/Base/Buffer.h"
#include "Library/Base/ValueType.h"
#include "Library/Hdf5/Id.h"

#include <optional>

namespace simhdf
{
class InputFile;
}

namespace simhdf::pencil
{

/// What the compiler chose. The file does not say, so each is tried.
struct Encoding
{
  int markerBytes = 4;
  /// The byte order is not this machine's.
  bool isSwapped = false;
};

inline constexpr std::array<Encoding, 4> encodings{{{4, false}, {4, true}, {8, false}, {8, true}}};

struct Record
{
  Encoding encoding;
  /// Where its bytes lie in the file. gfortran splits a record of 2 GiB or more, and may do so in
  /// the middle of a value.
  std::vector<Range> segments;
  Index bytes = 0;
  /// Where the next record starts.
  Index end = 0;

  /// Bytes that were written without markers.
  static Record unmarked(Index offset, Index bytes, Encoding encoding)
  {
    return {encoding, {{offset, offset + bytes}}, bytes, offset + bytes};
  }
};

/// An array inside a record, x fastest.
struct StoredArray
{
  const Record& record;
  /// In bytes from the start of the record.
  Index offset;
  ValueType type;
  Box box;
};

class RecordFile
{
public:
  /// Throws if it cannot be opened. `step`, if there is one, comes to depend on it, and is told
  /// which bytes are read.
  explicit RecordFile(const std::string& path, const InputFile* step = nullptr);
  ~RecordFile();
  RecordFile(const RecordFile&) = delete;
  RecordFile& operator=(const RecordFile&) = delete;

  const std::string& path() const { return place_.file; }
  Index size() const { return size_; }
  [[noreturn]] void fail(const std::string& cause) const { place_.fail(cause); }

  /// Nothing unless a whole record, whose markers agree, starts at `offset`.
  std::optional<Record> findRecord(Index offset, Encoding encoding) const;

  /// The same, but it throws, and says that the record should have held `content`.
  Record record(Index offset, Encoding encoding, const std::string& content) const;

  /// The record at the start, in the encoding in which there is one that is not empty.
  std::optional<Record> firstRecord() const;

  /// Reads `count` values, from `offset` bytes into the record. Throws if it has too few.
  void read(const Record& record, Index offset, ValueType type, Index count, void* values) const;

  /// The same, as doubles.
  std::vector<double> reals(const Record& record, Index offset, ValueType type, Index count) const;

  /// Fills the part `box` of a buffer of type `as` that holds `held`.
  void readBox(const StoredArray& array, const Box& box, ValueType as, void* values,
    const Box& held, Buffer& scratch) const;

private:
  std::optional<Index> markerAt(Index offset, Encoding encoding) const;

  h5::Place place_;
  const InputFile* step_;
  int descriptor_ = -1;
  Index size_ = 0;
};

} // namespace simhdf::pencil
