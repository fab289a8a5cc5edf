#pragma once

#include "Library/Base/Ranks.h"

namespace simhdf
{

/// The ranks that run the tests.
inline Ranks allRanks()
{
#if SIMHDF_USE_MPI
  return Ranks(MPI_COMM_WORLD);
#else
  return {};
#endif
}

} // namespace simhdf
