/**
 * What Linux offers for files that several programs, or several machines, use at once.
 */
#pragma once

#include <cstdint>
#include <string>

namespace simhdf::os
{

/// Takes the lock that SimHDF's writers hold, which lasts until the descriptor is closed. False if
/// another has it. A file system without locks grants it to all.
bool lockAgainstSimHDF(int descriptor);

/// Takes the lock that HDF5's readers hold, which keeps its writers out and lets its readers in.
/// False if one of its writers has the file open.
bool lockAgainstHdf5Writers(int descriptor);

/// Lengthens a file and takes the disk space for it. On failure it sets `errno`.
bool growFile(int descriptor, std::int64_t oldSize, std::int64_t newSize);

/// Sets the time of modification to the nanosecond. The kernel's own clock for files moves only
/// every few milliseconds, so two quick changes would leave the same FileStamp.
void markModified(int descriptor);

/// Whether what one machine writes to the file need not be seen by the others, as on NFS.
bool isCachedOnEachMachine(const std::string& path);

} // namespace simhdf::os
