#include "Library/Write/ParallelFile.h"

#include "Library/Hdf5/Selection.h"

#include <linux/magic.h>
#include <sys/vfs.h>
#include <unistd.h>

#if SIMHDF_USE_MPI && defined(H5_HAVE_PARALLEL)
#define SIMHDF_PARALLEL_HDF5 1
#else
#define SIMHDF_PARALLEL_HDF5 0
#endif

namespace simhdf::h5
{
namespace
{

constexpr const char* notShared = "cannot be opened by all ranks";

#if SIMHDF_PARALLEL_HDF5
Id parallelAccess(const Place& place, const Ranks& ranks, const ParallelFile::Hints& hints)
{
  const Lock lock;
  Id access(call(place, notShared, H5Pcreate, H5P_FILE_ACCESS));
  MPI_Info info = MPI_INFO_NULL;
  MPI_Info_create(&info);
  for (const auto& [key, value] : hints)
  {
    MPI_Info_set(info, key.c_str(), value.c_str());
  }
  const herr_t status = H5Pset_fapl_mpio(access.get(), ranks.duplicate(), info);
  MPI_Info_free(&info);
  if (status < 0)
  {
    place.fail(text(notShared, " (", lastCause(), ')'));
  }
  // Rank 0 then reads each header for all.
  call(place, notShared, H5Pset_all_coll_metadata_ops, access.get(), true);
  return access;
}
#else
Id parallelAccess(const Place& place, const Ranks&, const ParallelFile::Hints&)
{
  place.fail(text(notShared, " (this HDF5 is not parallel)"));
}
#endif

} // namespace

bool ParallelFile::isAvailable()
{
  return SIMHDF_PARALLEL_HDF5 != 0;
}

bool ParallelFile::canTake(const Ranks& ranks, const std::string& path)
{
  // MPI-IO takes what precedes a colon for a file system's name, and Open MPI builds the names of
  // its own files from the path in a buffer of 256 bytes.
  constexpr std::size_t longestPath = 220;
  const bool isPlain = path.find(':') == std::string::npos && path.size() <= longestPath;
  // On NFS, the other machines need not see what rank 0 has just written.
  struct statfs system = {};
  return ranks.all(isPlain && ::access(path.c_str(), R_OK | W_OK) == 0 &&
    ::statfs(path.c_str(), &system) == 0 && system.f_type != NFS_SUPER_MAGIC);
}

ParallelFile::ParallelFile(const Ranks& ranks, const std::string& path, const std::string& name,
  const std::vector<std::string>& datasets, const Hints& hints)
  : place_{name, ""}
{
  ranks.checkpoint();
  file_ = Id(call(place_, notShared, H5Fopen, path.c_str(), H5F_ACC_RDWR,
    parallelAccess(place_, ranks, hints).get()));
  const Group root(
    {name, "/"}, Id(call(place_, notShared, H5Gopen2, file_.get(), "/", H5P_DEFAULT)));
  for (const std::string& dataset : datasets)
  {
    datasets_.push_back(root.dataset(dataset));
  }
}

void ParallelFile::write(
  std::size_t dataset, const Slab& part, const void* values, const Slab& held) const
{
  // The transfer is independent. Nothing is left for the ranks to do together, and a collective
  // write that fails on one rank would leave the others inside MPI-IO.
  const Dataset& target = datasets_.at(dataset);
  call(place_, "cannot be written", H5Dwrite, target.id(), nativeType(target.type()),
    select(place_, part, held).get(), select(place_, part, wholeSlab(target.shape())).get(),
    H5P_DEFAULT, values);
}

void ParallelFile::close()
{
  datasets_.clear();
  call(place_, "cannot be closed", H5Fclose, file_.release());
}

} // namespace simhdf::h5
