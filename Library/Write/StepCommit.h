/**
 * One step's changes to a file, on rank 0. Readers see all of them or none.
 *
 * New values go into new snapshots and new datasets, to which no step refers yet. One small write
 * then makes the step visible. For a step at the end of one dataset, that is the raise of NSteps.
 * For any other change, a second tree of groups, which shares the datasets, takes over the link
 * /VTKHDF. The tree that it retires becomes the spare, which the next such change brings up to date
 * instead of building another.
 */
#pragma once

#include "Library/Hdf5/Writing.h"
#include "Library/Transaction/Transaction.h"
#include "Library/Vtkhdf/Contents.h"

#include <map>
#include <set>

namespace simhdf::writing
{

class StepCommit
{
public:
  explicit StepCommit(std::shared_ptr<h5::LockedFile> file);

  const h5::Transaction& change() const { return change_; }

  /// The dataset at a path below /VTKHDF, as it will be after the commit. It stays open, which
  /// keeps its chunk index in HDF5's cache.
  const h5::Dataset* find(const std::string& path);
  /// Makes an array's dataset, with its attributes, in place of any that it has.
  const h5::Dataset& create(const vtkhdf::Block& block, const vtkhdf::Array& array,
    const Shape& shape, const h5::Chunking& chunking);
  void forget(const std::string& path);
  /// Whether readers see that dataset now, in a file without steps.
  bool isInLoneStep(const std::string& path) const;

  /// For a change of the blocks, the arrays or the layout, after which no old table serves.
  void restructure() { isRestructured_ = true; }
  bool isRestructured() const { return isRestructured_; }

  /// Makes the file hold `contents`, whose steps before `firstChanged` it has already. `spareSteps`
  /// is the number of steps for which the spare is known to be right, before and after.
  void finish(const vtkhdf::Contents& contents, std::size_t firstChanged, bool recordsTime,
    std::optional<std::size_t>& spareSteps);

private:
  void append(const vtkhdf::Contents& contents);
  std::optional<h5::Group> takeSpare(bool isKnown);
  h5::Group buildTree(const vtkhdf::Contents& contents, bool recordsTime);
  void fillBlockGroup(const h5::Group& group, const vtkhdf::Block& block, bool isTemporal);

  h5::Transaction change_;
  std::optional<h5::Group> current_;
  std::map<std::string, std::optional<h5::Dataset>> datasets_;
  std::set<std::string> created_;
  bool isRestructured_ = false;
};

} // namespace simhdf::writing
