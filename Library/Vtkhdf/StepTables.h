/**
 * Reads the group Steps of one block, whose tables say where each step finds each array.
 *
 *   const vtkhdf::StepTables steps(blockGroup, stepCount, isOurs);
 *   vtkhdf::Array array = steps.newArray(Location::Point, "p");
 *   steps.readBoxEntries(array, dataset, grid, offsetsPath(Location::Point, "p"));
 *
 * A block without that group has the same values in every step. Every entry is checked against its
 * dataset's shape, and a table that is needed is never guessed.
 */
#pragma once

#include "Library/Vtkhdf/Contents.h"

namespace simhdf::vtkhdf
{

/// As many as NSteps says.
std::vector<double> readStepTimes(const h5::Group& steps);

/// `declared`, or one less if the tables lack the last row, as fVTKHDF leaves them inside a step.
std::size_t finishedSteps(const h5::Group& steps, std::size_t declared);

class StepTables
{
public:
  StepTables(h5::Group block, std::size_t count, bool isOurs);

  const h5::Group& block() const { return block_; }
  std::size_t count() const { return count_; }
  bool isOurs() const { return isOurs_; }
  bool exist() const { return steps_.has_value(); }
  bool has(const std::string& path) const { return steps_ && steps_->has(path); }

  /// `columns` values for each step. Zeros if the block has no steps.
  std::vector<Index> column(const std::string& path, std::size_t columns = 1) const;

  /// With an entry for each step, at offset 0.
  Array newArray(Location location, const std::string& storedName) const;

  /// Marks the steps that lack the array, as far as the file says.
  void readDigests(Array& array, const h5::Dataset& dataset) const;

  /// These give the array its form, its type and its entries' places.
  void readBoxEntries(
    Array& array, const h5::Dataset& dataset, const Grid& grid, const std::string& table) const;
  void readFieldEntries(Array& array, const h5::Dataset& dataset) const;
  /// The entries already have their `tuples`.
  void readRowEntries(Array& array, const h5::Dataset& dataset, const std::string& table) const;

private:
  void readOffsets(
    Array& array, const h5::Dataset& dataset, const std::string& table, bool isNeeded) const;

  h5::Group block_;
  std::optional<h5::Group> steps_;
  std::size_t count_;
  bool isOurs_;
};

/// Gives an array of rows the form and type of its dataset, and checks that its entries lie within.
void fitRows(Array& array, const h5::Dataset& dataset);

} // namespace simhdf::vtkhdf
