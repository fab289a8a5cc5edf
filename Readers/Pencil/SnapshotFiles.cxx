#include "Readers/Pencil/SnapshotFiles.h"

#include "Readers/Common/FileSeries.h"
#include "Readers/Pencil/Binary/BinaryParticles.h"
#include "Readers/Pencil/Binary/BinarySnapshot.h"
#include "Readers/Pencil/Hdf5/Hdf5Snapshot.h"
#include "Readers/Pencil/Run/RunFolder.h"

#include <fstream>

namespace simhdf::pencil
{
namespace
{

/// A binary file has no mark of its own, so it is any that is named or placed as Pencil's are, and
/// is not HDF5.
bool isBinary(const std::string& file)
{
  const std::filesystem::path path = placeInRun(file);
  const bool isOfRun =
    seriesOf(path) != Series::Other || rankOf(path) || path.parent_path().filename() == "allprocs";
  std::error_code missing;
  if (!isOfRun || path.extension() == ".h5" || !std::filesystem::is_regular_file(path, missing))
  {
    return false;
  }
  std::string start(4, '\0');
  std::ifstream(path).rdbuf()->sgetn(start.data(), 4);
  return start != "\211HDF";
}

Snapshot describeBinary(const InputFile& file, const Run& run, RunCache& cache)
{
  return seriesOf(placeInRun(file.path())) == Series::Particles
    ? describeBinaryParticles(file, run, cache)
    : describeBinarySnapshot(file, run, cache);
}

} // namespace

bool isSnapshotFile(const InputFile& file)
{
  if (!isBinary(file.path()))
  {
    const bool isOfRun =
      seriesOf(file.path()) != Series::Other || findRunFile(file.path(), "param.nml");
    return isHdf5Snapshot(file.root(), isOfRun);
  }
  RunCache cache;
  std::shared_ptr<const Run> run;
  try
  {
    run = cache.runOf(file);
  }
  catch (const Error&)
  {
    // A run that is refused is still Pencil's, and reading it gives the reason.
    return seriesOf(file.path()) != Series::Other;
  }
  return describeBinary(file, *run, cache).time.has_value();
}

bool isNamedAsSnapshot(const std::string& file)
{
  const std::filesystem::path path = placeInRun(file);
  return seriesOf(path) != Series::Other &&
    (isBinary(file) || path.parent_path().filename() == "allprocs");
}

Snapshot describeSnapshot(const InputFile& file, const Run& run, RunCache& cache)
{
  requireFinished(file);
  Snapshot snapshot =
    isBinary(file.path()) ? describeBinary(file, run, cache) : describeHdf5Snapshot(file, run);
  checkedTime(snapshot.time.value_or(0), file.path());
  if (snapshot.hasCoordinates())
  {
    addSidesOfBox(snapshot.axes, run.parameters);
  }
  return snapshot;
}

Snapshot preparedForReading(const InputFile& file, Snapshot snapshot)
{
  if (snapshot.isBinary() && snapshot.holdsParticles)
  {
    countParticles(file, snapshot);
  }
  return snapshot;
}

Source openSnapshot(const InputFile& file, const Snapshot& snapshot)
{
  if (!snapshot.isBinary())
  {
    return openHdf5Snapshot(file, snapshot);
  }
  return snapshot.holdsParticles ? openBinaryParticles(file, snapshot)
                                 : openBinarySnapshot(file, snapshot);
}

Paths oneFileForEachSnapshot(const Paths& files)
{
  Paths kept;
  std::set<std::string> snapshots;
  for (const std::string& file : files)
  {
    const std::filesystem::path path = placeInRun(file);
    if (!rankOf(path) || snapshots.insert(fileOfRank(path, 0)).second)
    {
      kept.push_back(file);
    }
  }
  return kept;
}

} // namespace simhdf::pencil
