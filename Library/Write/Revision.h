/**
 * One step's changes to a file, on rank 0. Readers see all of them or none.
 *
 * New values go into new snapshots, to which no step refers yet. One small write then makes the
 * step visible. For a step at the end, that is the raise of NSteps. For any other change, a whole
 * successor of the group /VTKHDF is built beside it, sharing its datasets, and takes over its link.
 */
#pragma once

#include "Library/Transaction/Transaction.h"
#include "Library/Vtkhdf/Contents.h"

#include <map>

namespace simhdf::region
{

class Revision
{
public:
  explicit Revision(std::shared_ptr<h5::LockedFile> file);

  const h5::Transaction& change() const { return change_; }

  /// The group in which to create datasets.
  const h5::Group& successor();
  bool hasSuccessor() const { return successor_.has_value(); }

  /// The successor's dataset for the array, or else the current one, if there is any.
  std::optional<h5::Dataset> find(const vtkhdf::Array& array) const;
  /// By its absolute path. It stays open, which keeps its chunk index in HDF5's cache.
  const h5::Dataset& dataset(const std::string& path);

  /// Makes the last of `contents`' steps visible. The file has all the others.
  void finishByAppending(const vtkhdf::Contents& contents);
  /// Makes the file hold `contents`, whatever it held before.
  void finishByReplacing(const vtkhdf::Contents& contents, bool recordsTime);

private:
  h5::Group takeStepsGroup();

  h5::Transaction change_;
  std::optional<h5::Group> current_;
  std::optional<h5::Group> successor_;
  std::map<std::string, h5::Dataset> open_;
};

} // namespace simhdf::region
