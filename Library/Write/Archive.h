/**
 * The file as rank 0 sees it: what it holds, and where each new snapshot and step goes.
 *
 *   archive.setTime(0.5);
 *   Placement placement = archive.place(array, claims, digestIfComplete);
 *   ... the ranks fill the snapshot, through archive.revision() ...
 *   archive.record(array, placement, digest);
 *   archive.endStep();
 *
 * The file is opened when a step first changes something, and closed when the step ends. A file
 * with the temporal layout changes in place. Any other is written anew as a draft.
 */
#pragma once

#include "Library/Write/Catalog.h"
#include "Library/Write/Destination.h"
#include "Library/Write/Piece.h"
#include "Library/Write/Revision.h"
#include <simhdf/StructuredGridFile.h>

namespace simhdf::region
{

class Archive
{
public:
  Archive(const std::string& name, const vtkhdf::Grid& grid, WriteOptions options);

  /// Comes before anything else for a step. Notices if others have changed the file since the last.
  void prepareStep();
  /// Static arrays can be placed before this.
  void setTime(double time);
  void setPosition(double position);

  bool hasSteps() const { return !catalog_.times().empty(); }
  bool hasMesh() const { return hasSteps() || entries_.count(Catalog::mesh) > 0; }

  /// Of `given`, only the name, location, components, type, component names and roles count.
  Placement place(const vtkhdf::Array& given, const std::vector<Claim>& claims,
    const std::optional<vtkhdf::Digest>& digest);
  void record(const vtkhdf::Array& given, const Placement& placement, const vtkhdf::Digest& digest);
  void putField(const vtkhdf::Array& given, Index tuples, const void* values);

  Revision& revision();

  void endStep();
  /// Puts the file back as the last finished step left it.
  void abandonStep() noexcept;
  void sync() const;
  void close();

  /// Tells the user once.
  void warn(const std::string& cause);

private:
  using Key = Catalog::Key;

  void load();
  void requireAppendable(const vtkhdf::Contents& contents) const;
  void requireUnchanged() const;
  [[noreturn]] void fail(const std::string& cause) const;

  bool replacesOnlyStep() const;
  bool growsWithSteps(vtkhdf::Location location) const;
  Key keyOf(const vtkhdf::Array& given);
  std::optional<vtkhdf::Entry> reusable(Key key, const vtkhdf::Digest& digest) const;
  vtkhdf::Entry leftOut(Key key);
  void copyFrom(const h5::Dataset& source, Key key, bool canGrow);
  void addBlankSnapshots(std::size_t step);
  void finishStatic();
  void writeStep(double time, const std::vector<vtkhdf::Entry>& entries);
  void publish();

  WriteOptions options_;
  Destination destination_;
  vtkhdf::Grid grid_;
  Catalog catalog_;
  std::set<std::string> warnings_;

  /// Whether the steps go on from those under the destination's name.
  bool continues_ = false;
  /// Whether they stay in the draft until `close`.
  bool isHeldBack_ = false;
  bool catalogIsStale_ = false;
  Destination::Stamp stamp_{};
  double firstPosition_ = 0;
  std::optional<double> previousTime_;

  // The step under way.
  std::optional<double> time_;
  bool recordsTime_ = true;
  std::map<Key, vtkhdf::Entry> entries_;
  std::size_t arraysBefore_ = 0;
  /// The file of one step that the draft succeeds.
  std::optional<h5::Group> predecessor_;
  std::unique_ptr<Revision> revision_;
};

} // namespace simhdf::region
