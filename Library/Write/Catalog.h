/**
 * A file's contents as the writer keeps them in memory, and the rules for adding a step to them.
 * It does no I/O.
 */
#pragma once

#include "Library/Vtkhdf/Contents.h"

#include <map>

namespace simhdf::region
{

inline bool isAbsent(const vtkhdf::Entry& entry)
{
  return entry.digest == vtkhdf::Digest{};
}

/// `the point array "p"`, for messages.
std::string describe(vtkhdf::Location location, const std::string& name);

/// What must stay the same from step to step: `3 x float32`, or for a field array just `float32`.
std::string tupleTypeOf(const vtkhdf::Array& array);

class Catalog
{
public:
  /// An array's position in `contents().arrays`.
  using Key = std::size_t;
  static constexpr Key mesh = 0;

  /// Of a file that is yet to be written.
  explicit Catalog(const vtkhdf::Grid& grid);
  explicit Catalog(vtkhdf::Contents contents);

  const vtkhdf::Contents& contents() const { return contents_; }
  vtkhdf::Array& operator[](Key key) { return contents_.arrays[key]; }
  std::size_t size() const { return contents_.arrays.size(); }

  /// A lone step without a time counts as time 0.
  const std::vector<double>& times() const { return contents_.times; }
  std::optional<std::size_t> stepAt(double time) const;
  /// The last step up to `time`, or else the first.
  std::size_t stepBefore(double time) const;

  std::optional<Key> find(vtkhdf::Location location, const std::string& name) const;
  /// Finds it a stored name, and makes it absent from all steps so far.
  Key add(vtkhdf::Array array);

  /// Where any step has those values of the array.
  std::optional<vtkhdf::Entry> entryWith(Key key, const vtkhdf::Digest& digest) const;

  /// Takes an entry for each array, and gives the step's position.
  std::size_t setStep(double time, const std::vector<vtkhdf::Entry>& entries);
  /// Gives the steps that lack a point or cell array their snapshot of NaN.
  void setBlankSnapshot(Key key, Index snapshot);
  void setTemporal(bool isTemporal) { contents_.isTemporal = isTemporal; }

  /// For a file of one step, after its layout has changed: forgets absent arrays and old snapshots.
  void compact();

private:
  void index();

  vtkhdf::Contents contents_;
  std::map<std::pair<vtkhdf::Location, std::string>, Key> keys_;
  std::map<std::pair<Key, vtkhdf::Digest>, vtkhdf::Entry> stored_;
};

} // namespace simhdf::region
