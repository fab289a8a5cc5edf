/**
 * The ranks that write one file together. An `MPI_Comm` converts to it.
 */
#pragma once

#include <simhdf/config.h>

#if SIMHDF_USE_MPI
#include <mpi.h>
#endif

namespace simhdf
{

struct Communicator
{
  /// This process alone. MPI need not be initialised.
  Communicator() = default;

#if SIMHDF_USE_MPI
  /// SimHDF works on a duplicate, so its messages never meet the caller's.
  Communicator(MPI_Comm communicator)
    : handle(communicator)
  {
  }

  MPI_Comm handle = MPI_COMM_NULL;
#endif
};

} // namespace simhdf
