/**
 * Reads runs of a file into separate places with few system calls.
 *
 *   ScatteredRead read(place, descriptor);
 *   for (...) { read.add(offset, size, target); }      // in rising order
 *   read.finish();
 *
 * The file is never mapped: solvers truncate their files in place, which would end the process.
 */
#pragma once

#include "Library/Base/Range.h"
#include "Library/Hdf5/Id.h"

#include <array>
#include <vector>

#include <sys/uio.h>

namespace simhdf::h5
{

class ScatteredRead
{
public:
  ScatteredRead(const Place& place, int descriptor);

  void add(Index offset, Index size, void* target);
  void finish();

private:
  const Place& place_;
  int descriptor_;
  Range pending_;
  std::vector<iovec> parts_;
  /// Reading a gap this short, such as a row's ghost zones, costs less than another call.
  std::array<char, 256> gap_{};
};

} // namespace simhdf::h5
