/**
 * The sizes past which input is refused. docs/reliability.md lists them for users.
 */
#pragma once

#include "Library/Base/Range.h"

namespace simhdf::limits
{

/// Leaves room to count any dataset's bytes in 64 bits.
inline constexpr Index valuesInDataset = Index{1} << 48;

/// Attributes, partition boundaries, step tables and axis coordinates, which are read whole.
inline constexpr Index valuesInDescription = Index{1} << 26;

inline constexpr Index membersOfGroup = 1'000'000;
/// Of each kind, over a series. VTK's selections take a time that grows with the square of this.
inline constexpr Index namesOnOffer = 10'000;
inline constexpr int groupNesting = 64;
inline constexpr int components = 1 << 16;
/// Points, cells or ids of one part of a mesh. VTK's reader counts them in an `int`.
inline constexpr Index rowsInPart = (Index{1} << 31) - 2;
/// Of an array that is written, in bytes.
inline constexpr std::size_t nameLength = 4096;
inline constexpr Index namelistBytes = Index{64} << 20;

} // namespace simhdf::limits
