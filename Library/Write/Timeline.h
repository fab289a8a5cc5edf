/**
 * The time of the step under way, and what it means for the steps that the file has: which one it
 * replaces, which ones a restart drops, and from which one it keeps what it leaves out.
 */
#pragma once

#include "Library/Write/OutputFile.h"

namespace simhdf::writing
{

class Timeline
{
public:
  explicit Timeline(OutputFile& file);

  /// The time of position 0, for data that has no time.
  double firstPosition() const { return firstPosition_; }

  void setTime(double time);
  void setPosition(double position);
  /// Nothing while static arrays, or the first mesh, are given outside a step.
  const std::optional<double>& time() const { return time_; }
  /// Whether a file of only this step is to say what its time is.
  bool recordsTime() const { return recordsTime_; }

  /// How many of the file's steps will come before this one.
  std::size_t stepsBefore() const;
  /// The file's step at this time.
  std::optional<std::size_t> replacedStep() const;
  /// Its hash, from before anything was placed.
  const std::optional<std::uint64_t>& replacedHash() const { return replacedHash_; }
  bool isRestarting() const;
  /// Whether none of the file's other steps will remain.
  bool willBeLone() const;

  /// The step that this one follows on from.
  std::optional<std::size_t> previousStep() const;
  /// The last step up to that one that has the block.
  std::optional<std::size_t> previousStepWith(std::size_t block) const;

  /// `storedTime` may differ from `time()` by rounding.
  void finishStep(double storedTime);
  void forgetStep() noexcept;

private:
  OutputFile& file_;
  const StepIndex& index_;
  /// The file's last time when it was opened.
  std::optional<double> lastTimeFound_;
  double firstPosition_ = 0;
  std::optional<double> previousTime_;
  std::optional<double> time_;
  std::optional<std::uint64_t> replacedHash_;
  bool recordsTime_ = true;
};

} // namespace simhdf::writing
