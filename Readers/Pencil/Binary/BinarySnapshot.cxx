#include "Readers/Pencil/Binary/BinarySnapshot.h"

#include "Readers/Pencil/Binary/OpenFiles.h"
#include "Readers/Pencil/Binary/SnapshotRecords.h"
#include "Readers/Pencil/Run/RunFolder.h"

namespace simhdf::pencil
{
namespace
{

void requireReadableStrategy(const std::string& path, const Run& run, const Dimensions& whole)
{
  const std::vector<std::string> names =
    run.parameters.start.namelist.values("io_pars", "io_strategy");
  const std::string strategy = names.empty() ? "" : names.front();
  if (strategy == "collect_xy_stream")
  {
    throw Error(path, "", "was written by io_collect_xy_f2003, which is not supported");
  }
  if (strategy == "collect" && run.parameters.isSet("", "lwrite_2d") &&
    whole.interior[1].size() > 1)
  {
    throw Error(path, "",
      "holds only one plane of its grid: with lwrite_2d, io_collect keeps x and z in any run");
  }
}

/// For a run whose grid.dat is missing, or has been replaced since the snapshot was written.
Axes axesFromSnapshot(const InputFile& input, const Snapshot& snapshot)
{
  const RankFiles& files = snapshot.files;
  const auto axesOfFile = [&](std::size_t number)
  {
    const RecordFile file(files.decomposition.pathOf(number, snapshot.path), &input);
    const Record time = checkedRecords(file, number, snapshot).time;
    if (files.hasCoordinates)
    {
      return axesOf(file, time, number, snapshot);
    }
    // With io_collect_xy, the first file has the whole grid's in a record of their own.
    const Record coordinates = file.record(time.end, files.encoding, "the coordinates");
    const Index count = coordinateCount(snapshot.interior, snapshot.ghosts);
    return axesIn(file.reals(coordinates, 0, files.real, count), 0, snapshot.interior,
      snapshot.ghosts, files.real);
  };
  Axes axes = files.hasCoordinates ? joinAxes(files.decomposition, axesOfFile) : axesOfFile(0);
  for (Axis& axis : axes)
  {
    if (axis.points > 1 && axis.isEven())
    {
      axis.inverseSpacings.assign(axis.points, 1 / axis.meanSpacing());
    }
  }
  return axes;
}

/// io_collect and io_collect_xy keep deltay only among the persistent values, after its id.
std::optional<double> persistentShearOffset(const RecordFile& file, Record record, ValueType real)
{
  constexpr double shearOffsetId = 320;
  constexpr int mostRecords = 64;
  bool followsId = false;
  for (int i = 0; i < mostRecords; ++i)
  {
    const std::optional<Record> next = file.findRecord(record.end, record.encoding);
    if (!next)
    {
      break;
    }
    record = *next;
    if (followsId)
    {
      return file.reals(record, 0, real, 1)[0];
    }
    followsId = record.bytes == 4 && file.reals(record, 0, ValueType::Int32, 1)[0] == shearOffsetId;
  }
  return std::nullopt;
}

std::optional<double> shearOffsetIn(
  const RecordFile& file, const StoredSnapshot& stored, Index ghosts, const Run& run)
{
  const RankFiles& files = stored.files;
  const Record& time = stored.records.time;
  const Index before = coordinateCount(files.decomposition.interiorOf(stored.file), ghosts) + 4;
  if (time.bytes > before * sizeOf(files.real))
  {
    return file.reals(time, before * sizeOf(files.real), files.real, 1)[0];
  }
  return run.parameters.hasPhysics("lshear") ? persistentShearOffset(file, time, files.real)
                                             : std::nullopt;
}

class SnapshotComponents : public Components
{
public:
  SnapshotComponents(std::shared_ptr<const OpenFiles> files, const Snapshot& snapshot,
    const std::vector<std::string>& names)
    : files_(std::move(files))
    , snapshot_(snapshot)
  {
    place = {snapshot.path, shownName(names.front())};
    type = snapshot.files.real;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      pointsInFile[axis] = snapshot.files.decomposition.starts[axis][1];
    }
    for (const std::string& name : names)
    {
      slots_.push_back(snapshot.files.slotOf(name));
    }
  }

  void read(
    const Box& box, ValueType as, void* values, const Box& held, Buffer& scratch) const override
  {
    snapshot_.files.decomposition.forEachPart(box,
      [&](std::size_t number, const Box& part)
      {
        const std::shared_ptr<const OpenFile> open = files_->get(number);
        const Box stored = storedBox(snapshot_.files, number, snapshot_.ghosts);
        auto* target = static_cast<std::byte*>(values);
        for (const Index slot : slots_)
        {
          open->file.readBox({open->values, slot * stored.volume() * sizeOf(type), type, stored},
            part, as, target, held, scratch);
          target += held.volume() * sizeOf(as);
        }
      });
  }

private:
  std::shared_ptr<const OpenFiles> files_;
  const Snapshot& snapshot_;
  std::vector<Index> slots_;
};

} // namespace

Snapshot describeBinarySnapshot(const InputFile& input, const Run& run, RunCache& cache)
{
  const std::shared_ptr<const BinaryRun> binary = binaryRunOf(input, run, cache);
  const RecordFile file(placeInRun(input.path()));
  requireReadableStrategy(file.path(), run, binary->whole);
  const StoredSnapshot stored = inspectSnapshot(file, run, *binary);
  const RankFiles& files = stored.files;

  Snapshot snapshot;
  snapshot.path = file.path();
  snapshot.files = files;
  snapshot.time = file.reals(stored.records.time, 0, files.real, 1)[0];
  snapshot.variables = variablesOf(files.names, binary->whole.evolved, run);
  markUnknownDensity(snapshot.variables, run);
  snapshot.interior = binary->whole.interior;
  snapshot.ghosts = snapshot.solverGhosts = binary->whole.ghosts;
  snapshot.shearOffset = shearOffsetIn(file, stored, snapshot.ghosts, run);
  snapshot.units = unitsOf(run.parameters);
  const bool gridFits = binary->axes &&
    (!files.hasCoordinates ||
      liesOn(axesOf(file, stored.records.time, stored.file, snapshot),
        files.decomposition.interiorOf(stored.file), *binary->axes));
  snapshot.axes = gridFits ? *binary->axes : axesFromSnapshot(input, snapshot);
  return snapshot;
}

Source openBinarySnapshot(const InputFile& input, const Snapshot& snapshot)
{
  const Decomposition& decomposition = snapshot.files.decomposition;
  const auto check = [&](std::size_t number, OpenFile& open)
  {
    const SnapshotRecords records = checkedRecords(open.file, number, snapshot);
    if (snapshot.files.hasCoordinates &&
      !liesOn(axesOf(open.file, records.time, number, snapshot), decomposition.interiorOf(number),
        snapshot.axes))
    {
      open.file.fail("has coordinates that are not those of its rank's place in the grid");
    }
    open.values = records.values;
  };
  const auto files = std::make_shared<const OpenFiles>(input, decomposition, snapshot.path, check);
  return [files, &snapshot](const std::vector<std::string>& names)
  { return std::make_unique<SnapshotComponents>(files, snapshot, names); };
}

} // namespace simhdf::pencil
