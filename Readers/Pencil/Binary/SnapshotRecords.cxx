#include "Readers/Pencil/Binary/SnapshotRecords.h"

#include "Readers/Pencil/Run/RunFolder.h"

namespace simhdf::pencil
{
namespace
{

/// The type of the reals in a record of the time, if it has the size of one.
std::optional<ValueType> realIn(const Record& time, const RankFiles& files, Index coordinates)
{
  for (const ValueType real : {ValueType::Float32, ValueType::Float64})
  {
    const auto holds = [&](Index count) { return time.bytes == count * sizeOf(real); };
    if (files.hasCoordinates ? holds(coordinates + 4) || holds(coordinates + 5) : holds(1))
    {
      return real;
    }
  }
  return std::nullopt;
}

/// Pencil drops the first axis of one point, but io_mpi2 drops y or z.
std::optional<std::size_t> axisThatMayBeFlat(const Box& interior, bool isOneFile)
{
  for (std::size_t axis = isOneFile ? 1 : 0; axis < 3; ++axis)
  {
    if (interior[axis].size() == 1)
    {
      return axis;
    }
  }
  return std::nullopt;
}

/// Nothing marks the end of bare values, so the record of the time is looked for after each whole
/// number of planes or variables.
std::optional<SnapshotRecords> findAfterBareValues(
  const RecordFile& file, const RankFiles& files, std::size_t number, const Dimensions& whole)
{
  const Index coordinates = coordinateCount(files.decomposition.interiorOf(number), whole.ghosts);
  const Index values = storedBox(files, number, whole.ghosts).volume();
  const Index most =
    (whole.evolved + whole.auxiliary) * (files.flatAxis ? 2 * whole.ghosts + 1 : 1);
  for (const ValueType real : {ValueType::Float32, ValueType::Float64})
  {
    for (Index count = 1; count <= std::min(most, file.size() / sizeOf(real) / values); ++count)
    {
      for (const Encoding encoding : encodings)
      {
        const Index bytes = count * values * sizeOf(real);
        const std::optional<Record> time = file.findRecord(bytes, encoding);
        if (time && realIn(*time, files, coordinates) == real)
        {
          return SnapshotRecords{Record::unmarked(0, bytes, encoding), *time};
        }
      }
    }
  }
  return std::nullopt;
}

std::size_t numberOfFile(const RecordFile& file, const Decomposition& decomposition)
{
  const std::vector<int>& ranks = decomposition.ranks;
  const auto found =
    std::find(ranks.begin(), ranks.end(), rankOf(file.path()).value_or(Decomposition::allRanks));
  if (found == ranks.end())
  {
    file.fail("is in the folder of a rank that, by dim.dat, writes no such file");
  }
  return found - ranks.begin();
}

/// Fills in all but the precision and the variables.
StoredSnapshot findRecords(const RecordFile& file, const BinaryRun& binary)
{
  const Dimensions& whole = binary.whole;
  const bool isOneFile = !rankOf(file.path());
  StoredSnapshot stored;
  RankFiles& files = stored.files;
  const std::optional<Record> first = isOneFile ? std::nullopt : file.firstRecord();
  if (first)
  {
    stored.records = {*first, file.record(first->end, first->encoding, "the time")};
  }
  files.isMarked = first.has_value();
  files.hasCoordinates = isOneFile || (first && stored.records.time.bytes > 8);
  files.decomposition =
    isOneFile ? Decomposition::oneFile(whole.interior) : binary.ranksFor(file.path());
  if (!files.hasCoordinates)
  {
    files.decomposition = files.decomposition.layer(0, 0, whole.interior[0].size())
                            .layer(1, 0, whole.interior[1].size());
  }
  else
  {
    files.flatAxis = axisThatMayBeFlat(whole.interior, isOneFile);
  }
  if (!first)
  {
    // All layers have the size of the first.
    const std::optional<SnapshotRecords> bare = findAfterBareValues(file, files, 0, whole);
    if (!bare)
    {
      file.fail(text("is cut short, damaged or no snapshot: its ", file.size(),
        " bytes do not hold whole variables of the size in dim.dat, and then the time"));
    }
    stored.records = *bare;
  }
  stored.file = numberOfFile(file, files.decomposition);
  files.encoding = stored.records.time.encoding;
  return stored;
}

/// The slots that Pencil may have written to this file, the likeliest first.
std::vector<Range> possibleSlots(const std::string& path, const Run& run, const Dimensions& whole)
{
  const Index all = whole.evolved + whole.auxiliary;
  const Series series = seriesOf(path);
  const double first = run.parameters.number("", "nv1_capitalvar").value_or(1);
  std::vector<Range> possible;
  if (series == Series::Full && std::filesystem::path(path).filename() != "VAR0" && first > 1 &&
    first <= static_cast<double>(all))
  {
    const Index skipped = static_cast<Index>(first) - 1;
    const bool hasAuxiliaries = run.parameters.isSet("", "lwrite_aux");
    possible.push_back({skipped, hasAuxiliaries ? all : whole.evolved});
  }
  possible.push_back({0, whole.evolved});
  possible.push_back({0, all});
  // Auxiliaries may have been added since the file was written.
  for (Index end = whole.evolved + 1; end < all; ++end)
  {
    possible.push_back({0, end});
  }
  return possible;
}

} // namespace

StoredSnapshot inspectSnapshot(const RecordFile& file, const Run& run, const BinaryRun& binary)
{
  const Dimensions& whole = binary.whole;
  StoredSnapshot stored = findRecords(file, binary);
  RankFiles& files = stored.files;
  const Box interior = files.decomposition.interiorOf(stored.file);
  const std::optional<ValueType> real =
    realIn(stored.records.time, files, coordinateCount(interior, whole.ghosts));
  if (!real)
  {
    file.fail(text("has a second record of ", stored.records.time.bytes,
      " bytes, which is not the time and the coordinates of the size in dim.dat"));
  }
  files.real = *real;

  // Seven variables in a plane take as much room as one with its ghost planes, so the parameter
  // says which to try first.
  std::array<std::optional<std::size_t>, 2> flatAxes{std::nullopt, files.flatAxis};
  if (run.parameters.isSet("", "lwrite_2d"))
  {
    std::swap(flatAxes[0], flatAxes[1]);
  }
  for (const Range slots : possibleSlots(file.path(), run, whole))
  {
    for (const std::optional<std::size_t>& flatAxis : flatAxes)
    {
      files.flatAxis = flatAxis;
      const Index values = storedBox(files, stored.file, whole.ghosts).volume();
      if (volume(Shape{slots.size(), values, sizeOf(*real)}) == stored.records.values.bytes)
      {
        files.names = namesOfSlots(slots, run.index, run.nameTable);
        return stored;
      }
    }
  }
  file.fail(text("has ", stored.records.values.bytes, " bytes of values, but dim.dat gives ",
    whole.evolved, " variables and ", whole.auxiliary, " auxiliaries of the shape ",
    toString(shapeOf(interior.grown(whole.ghosts).slab())), " in ", nameOf(*real)));
}

Box storedBox(const RankFiles& files, std::size_t number, Index ghosts)
{
  const Box interior = files.decomposition.interiorOf(number);
  Box box = interior.grown(ghosts);
  if (files.flatAxis)
  {
    box[*files.flatAxis] = interior[*files.flatAxis];
  }
  return box;
}

SnapshotRecords checkedRecords(const RecordFile& file, std::size_t number, const Snapshot& snapshot)
{
  const RankFiles& files = snapshot.files;
  const Index bytes = volume(Shape{static_cast<Index>(files.names.size()),
    storedBox(files, number, snapshot.ghosts).volume(), sizeOf(files.real)});
  SnapshotRecords records;
  records.values = files.isMarked ? file.record(0, files.encoding, "values")
                                  : Record::unmarked(0, bytes, files.encoding);
  if (records.values.bytes != bytes)
  {
    file.fail(text("has ", records.values.bytes, " bytes of values, not ", bytes));
  }
  records.time = file.record(records.values.end, files.encoding, "the time");
  if (const double time = file.reals(records.time, 0, files.real, 1)[0]; time != snapshot.time)
  {
    file.fail(text("has the time ", time, ", but ", snapshot.path, " has ", *snapshot.time));
  }
  return records;
}

Axes axesOf(
  const RecordFile& file, const Record& time, std::size_t number, const Snapshot& snapshot)
{
  const ValueType real = snapshot.files.real;
  const Box interior = snapshot.files.decomposition.interiorOf(number);
  const Index count = coordinateCount(interior, snapshot.ghosts);
  return axesIn(file.reals(time, 0, real, count + 1), 1, interior, snapshot.ghosts, real);
}

} // namespace simhdf::pencil
