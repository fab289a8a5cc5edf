/**
 * All the slices of a run, HDF5 or binary, as one series.
 *
 *   const SliceSeries series(file, run, cache);
 *   for (const PlaneState& plane : series.planesAt(file, 0, selection)) { ... }
 */
#pragma once

#include "Readers/Common/Offers.h"
#include "Readers/Pencil/Components.h"
#include "Readers/Pencil/Run/RunCache.h"
#include "Readers/Pencil/Slices/SliceFile.h"
#include "Readers/Pencil/Snapshot.h"

namespace simhdf::pencil
{

/// One plane at one time: a snapshot that is one point thick.
struct PlaneState
{
  std::string plane;
  /// Without variables if the plane has no frame at this time.
  Snapshot snapshot;
  /// The index of its first point in the whole grid.
  std::array<Index, 3> corner{};
  std::vector<SliceFrame> frames;

  /// The state and `file` must outlive the result.
  Source open(const InputFile& file) const;

  auto members() { return std::tie(plane, snapshot, corner, frames); }
};

class SliceSeries
{
public:
  /// `file` is any slice file of the run. Throws if no frame is finished.
  SliceSeries(const InputFile& file, const Run& run, RunCache& cache);

  /// In rising order.
  const std::vector<double>& times() const { return times_; }
  const std::vector<std::string>& planes() const { return planes_; }
  const std::vector<Variable>& variables() const { return variables_; }
  /// The grid that the planes cut, without variables.
  const Snapshot& wholeGrid() const { return grid_; }

  /// The selected planes, at one of the times.
  std::vector<PlaneState> planesAt(
    const InputFile& file, std::size_t position, const Selection& selection) const;

private:
  std::optional<SliceFrame> frameAt(
    const std::string& plane, const std::string& field, double time) const;
  bool isUnfinished(double time) const;
  PlaneState planeAt(const InputFile& file, const std::string& plane, double time) const;

  std::vector<SliceFile> files_;
  std::vector<double> times_;
  std::vector<std::string> planes_;
  std::vector<Variable> variables_;
  Snapshot grid_;
};

bool hasNameOfSlice(const std::string& path);

/// Whether the file holds slices, by its name and its content.
bool isSliceFile(const InputFile& file);

/// One slice file of a run, given its folder, its `data`, or a folder inside that.
std::optional<std::string> findSliceFile(const std::string& folder);

} // namespace simhdf::pencil
