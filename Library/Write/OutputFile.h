/**
 * The file as rank 0 sees it over a whole session: what it holds, who else has touched it, and
 * whether it is worth waiting for the disk.
 *
 *   file.refresh(check);                   // before each step
 *   ... change file.index(), and store values through file.commit() ...
 *   file.finish(firstChangedStep, time);   // or file.abandon()
 *
 * It is open and locked only from a step's first change to its end. A new file grows as a draft
 * until its first step is finished, and any other changes in place.
 */
#pragma once

#include "Library/Transaction/OutputPath.h"
#include "Library/Write/Settings.h"
#include "Library/Write/StepCommit.h"
#include "Library/Write/StepIndex.h"

#include <chrono>

namespace simhdf::writing
{

class OutputFile
{
public:
  OutputFile(const std::string& name, const Settings& settings);

  const Settings& settings() const { return settings_; }
  [[noreturn]] void fail(const std::string& cause) const;
  /// Tells the user once.
  void warn(const std::string& cause);

  /// Reads the file again if it has changed, and then calls `check`. Throws unless it still has the
  /// steps that this session has finished.
  void refresh(const std::function<void()>& check);
  StepIndex& index() { return index_; }
  /// The positions of the steps that this session has finished.
  std::vector<std::size_t> ownSteps() const;
  bool isOwnStep(std::size_t step) const { return ownSteps_.count(index_.times()[step]) > 0; }

  StepCommit& commit();
  /// Comes before each round of changes. Throws if another program has touched the open file.
  void requireUndisturbed() const;
  bool isOpen() const { return commit_ != nullptr; }
  /// Of the file that the values go into, which may be the draft.
  std::string currentPath() const;

  /// Whether the ranks must have their values on the disk before the next commit or `close`.
  bool needsSync();

  /// Makes the file hold the index. `time` is that of the step that is finished, if any.
  void finish(std::size_t firstChanged, bool recordsTime, std::optional<double> time);
  /// For a step that the file has already: undoes whatever was stored for it.
  void finishUnchanged(double time);
  /// Puts the file back as the last finished step left it.
  void abandon() noexcept;

  /// Waits for the disk, and from then on does so for every step.
  void sync();
  void close();

private:
  void load();
  void requireAppendable(const vtkhdf::Contents& contents) const;
  void requireOwnSteps() const;
  void requireUnchanged() const;
  void publish();

  const Settings& settings_;
  h5::OutputPath path_;
  StepIndex index_;
  std::unique_ptr<StepCommit> commit_;
  std::set<std::string> warnings_;

  /// Whether the steps go on from those under the user's name.
  bool continues_;
  /// Whether they stay in the draft until `close`.
  bool isHeldBack_;
  bool indexIsStale_ = true;
  bool isDurable_ = false;
  os::FileStamp stamp_;
  std::optional<std::chrono::steady_clock::time_point> firstFinish_;
  /// The hash of each step that this session has finished, by its time in the file.
  std::map<double, std::uint64_t> ownSteps_;
  std::optional<std::size_t> spareSteps_;
};

} // namespace simhdf::writing
