/**
 * Which calls may come now, and which arrays are static. It does no I/O, and lives on rank 0.
 *
 *   before the first step   the mesh, and static arrays
 *   in a step               the mesh, then point and cell arrays; field and static arrays anywhere
 *   between steps           static arrays
 */
#pragma once

#include "Library/Write/Share.h"

#include <map>

namespace simhdf::writing
{

class CallOrder
{
public:
  /// `name` is the file's, for messages.
  CallOrder(std::string name, bool hasSteps);

  bool isInStep() const { return isInStep_; }
  bool hasFinishedStep() const { return hasFinishedStep_; }
  /// Whether a step has begun, or anything has been given, since the last commit.
  bool hasUnfinishedWork() const { return isInStep_ || hasGivenAnything_; }
  void noteSomethingGiven() { hasGivenAnything_ = true; }

  void beginStep();
  /// Throws unless the array may come now. Tells whether it is static.
  bool admit(const Declaration& array, bool hasMesh);
  /// The caller has been told that the call succeeded, and may have freed its values.
  void confirmCall();

  /// Throws if a failure has taken back something that the coming steps count on.
  void requireNothingLost() const;
  void finishWork();
  void abandonWork() noexcept;

private:
  [[noreturn]] void fail(const std::string& cause) const;
  void forgetWork() noexcept;

  std::string name_;
  bool hasSteps_;
  bool isInStep_ = false;
  bool hasGivenAnything_ = false;
  bool hasFinishedStep_ = false;
  std::set<std::size_t> blocksWithData_;
  /// Whether each array of the finished steps is static; and likewise of the work under way.
  std::map<ArrayId, bool> finished_;
  std::map<ArrayId, bool> unfinished_;
  /// What has been given for all coming steps, in the current call and in earlier ones.
  std::set<ArrayId> lastingInCall_;
  std::set<ArrayId> lasting_;
  std::set<ArrayId> lost_;
};

} // namespace simhdf::writing
