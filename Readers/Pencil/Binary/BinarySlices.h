/**
 * Slices in Fortran binary files, named slice_FIELD.PLANE.
 *
 *   io_mpi2      one file in allprocs; a frame is the bare values, the time and the position
 *   all others   a file for each rank that meets the plane; a frame is a record of the same, and in
 *                newer versions of one more time
 *
 * Pencil's read_videofiles.x joins the ranks' files into one in `data`, with the same records.
 */
#pragma once

#include "Readers/Pencil/Binary/BinaryRun.h"
#include "Readers/Pencil/Components.h"
#include "Readers/Pencil/Slices/SliceFile.h"

namespace simhdf::pencil
{

/// The field and the plane, if the name is that of a slice file.
std::optional<SliceFrame> parseBinarySliceName(const std::string& path);

/// All those beside `file`, and in the other ranks' folders if it is in one. A plane that was moved
/// at a restart can have one for each of its places.
std::vector<SliceFile> scanBinarySlices(const InputFile& file, const BinaryRun& run);

/// The plane's coordinate on its normal axis.
double positionOfBinaryFrame(const SliceFrame& frame);

/// The arguments must outlive the result.
std::unique_ptr<Components> openBinaryFrames(
  const InputFile& file, const std::vector<const SliceFrame*>& frames);

} // namespace simhdf::pencil
