/**
 * Slices in HDF5 files: data/slices/FIELD_PLANE.h5 has a group for each frame, from 1 to `last`.
 */
#pragma once

#include "Readers/Common/InputFile.h"
#include "Readers/Pencil/Axis.h"
#include "Readers/Pencil/Components.h"
#include "Readers/Pencil/Slices/SliceFile.h"

namespace simhdf::pencil
{

/// The field and the plane, if the name is that of a slice file.
std::optional<SliceFrame> parseHdf5SliceName(const std::string& path);

bool isHdf5Slice(const h5::Group& root);

/// All those in the folder of `file`.
std::vector<SliceFile> scanHdf5Slices(const InputFile& file);

/// Slices have no grid, so this is that of the run's grid.h5, or else of one of its snapshots.
Axes axesForHdf5Slices(const InputFile& file);

/// The plane's coordinate on its normal axis.
double positionOfHdf5Frame(const InputFile& file, const SliceFrame& frame);

/// `plane` is the frames' box, one point thick.
std::unique_ptr<Components> openHdf5Frames(
  const InputFile& file, const std::vector<const SliceFrame*>& frames, const Box& plane);

} // namespace simhdf::pencil
