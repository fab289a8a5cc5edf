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
#include "Library/System/FileWatch.h"

#include <array>
#include <vector>

#include <sys/uio.h>

namespace simhdf::h5
{

class ScatteredRead
{
public:
  /// `watch`, if there is one, is told which bytes are read.
  ScatteredRead(const Place& place, int descriptor, os::FileWatch* watch = nullptr);

  void add(Index offset, Index size, void* target);
  void finish();

private:
  void readPending();
  void noteStretch();

  const Place& place_;
  int descriptor_;
  os::FileWatch* watch_;
  Range pending_;
  /// What has been read in one stretch, short gaps included, and not yet been told.
  Range stretch_;
  std::vector<iovec> parts_;
  /// Reading a gap this short, such as a row's ghost zones, costs less than another call.
  std::array<char, 256> gap_{};
};

} // namespace simhdf::h5
