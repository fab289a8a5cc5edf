#include "Library/Fortran/Job.h"

#include <chrono>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace simhdf::fortran
{
namespace
{

void print(const std::string& line)
{
  std::fprintf(stderr, "SimHDF error: %s\n", line.c_str());
}

} // namespace

#if SIMHDF_USE_MPI

Job::Job(int communicator)
  : original_(communicator)
{
  MPI_Comm_dup(MPI_Comm_f2c(original_), &duplicate_);
  MPI_Comm_rank(duplicate_, &rank_);
}

Job::~Job()
{
  MPI_Comm_free(&duplicate_);
}

simhdf_status Job::open(
  const std::string& path, const simhdf_options& options, simhdf_file** file) const
{
  return simhdf_open_fortran_mpi(original_, path.c_str(), &options, file);
}

int Job::firstRankWhere(bool holds) const
{
  int first = holds ? rank_ : INT_MAX;
  MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, duplicate_);
  return first == INT_MAX ? -1 : first;
}

void Job::stop(int speaker, const std::string& line) const
{
  // The speaker waits until rank 0 has put the file back, and the others until it has spoken.
  MPI_Barrier(duplicate_);
  if (rank_ == speaker)
  {
    print(line);
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  MPI_Barrier(duplicate_);
  std::exit(1);
}

void Job::stopAlone(const std::string& line)
{
  int started = 0;
  int finished = 0;
  int rank = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&finished);
  const bool usesMpi = started != 0 && finished == 0;
  if (usesMpi && MPI_Comm_rank(MPI_COMM_WORLD, &rank) == MPI_SUCCESS && rank != 0)
  {
    // If rank 0 has made the same mistake, its line is enough.
    std::this_thread::sleep_for(std::chrono::seconds(3));
  }
  print(line);
  if (usesMpi)
  {
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  std::exit(1);
}

#else

Job::Job(int) {}

Job::~Job() = default;

simhdf_status Job::open(
  const std::string& path, const simhdf_options& options, simhdf_file** file) const
{
  return simhdf_open(path.c_str(), &options, file);
}

int Job::firstRankWhere(bool holds) const
{
  return holds ? 0 : -1;
}

void Job::stop(int, const std::string& line) const
{
  stopAlone(line);
}

void Job::stopAlone(const std::string& line)
{
  print(line);
  std::exit(1);
}

#endif

} // namespace simhdf::fortran
