/**
 * The ranks of a Fortran program that write one file, and the way that the program ends on misuse.
 */
#pragma once

#include <simhdf/simhdf.h>

#include <string>

namespace simhdf::fortran
{

class Job
{
public:
  /// From a Fortran communicator, which a build without MPI ignores.
  explicit Job(int communicator);
  ~Job();
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  simhdf_status open(
    const std::string& path, const simhdf_options& options, simhdf_file** file) const;

  bool isRoot() const { return rank_ == 0; }
  /// The lowest rank for which this `holds`, or -1. Collective.
  int firstRankWhere(bool holds) const;

  /// Has one rank print its `line`, and ends the program. Collective.
  [[noreturn]] void stop(int speaker, const std::string& line) const;

  /// The same, where there are no ranks to agree with.
  [[noreturn]] static void stopAlone(const std::string& line);

private:
  int rank_ = 0;
#if SIMHDF_USE_MPI
  MPI_Fint original_;
  MPI_Comm duplicate_ = MPI_COMM_NULL;
#endif
};

} // namespace simhdf::fortran
