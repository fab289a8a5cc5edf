#include "Library/Write/Timeline.h"

#include <cmath>

namespace simhdf::writing
{

Timeline::Timeline(OutputFile& file)
  : file_(file)
  , index_(file.index())
{
  const Settings& settings = file.settings();
  if (!index_.times().empty() && settings.continuesFile())
  {
    firstPosition_ = std::floor(index_.times().back()) + 1;
    if (settings.existingFile == ExistingFile::Append)
    {
      lastTimeFound_ = index_.times().back();
    }
  }
  firstPosition_ = settings.firstPosition.value_or(firstPosition_);
}

void Timeline::setTime(double time)
{
  if (!std::isfinite(time))
  {
    file_.fail(text("cannot take a step with the time ", time));
  }
  time_ = time;
  recordsTime_ = true;
  const std::optional<std::size_t> replaced = replacedStep();
  replacedHash_ = replaced ? std::optional(index_.hashOfStep(*replaced)) : std::nullopt;
  if (!replaced && lastTimeFound_ && time < *lastTimeFound_ &&
    !file_.settings().stepsComeInAnyOrder)
  {
    file_.warn(text("gets a new step before its last one, at time ", *lastTimeFound_,
      ", and keeps the later steps; to drop those of a run that died, set ExistingFile to "
      "Restart"));
  }
}

void Timeline::setPosition(double position)
{
  if (position < 0 || firstPosition_ >= 0x1p52)
  {
    file_.fail(
      text("has no place for a step at position ", position, " after time ", firstPosition_));
  }
  setTime(firstPosition_ + position);
  recordsTime_ = time_ != 0;
}

std::size_t Timeline::stepsBefore() const
{
  const double time = time_.value();
  return index_.stepsBefore(
    isRestarting() ? std::min(time, file_.settings().restartTime.value_or(time)) : time);
}

std::optional<std::size_t> Timeline::replacedStep() const
{
  const bool keepsEarlierSteps = time_ && stepsBefore() == index_.stepsBefore(*time_);
  return keepsEarlierSteps ? index_.stepAt(*time_) : std::nullopt;
}

bool Timeline::isRestarting() const
{
  return file_.settings().existingFile == ExistingFile::Restart && !previousTime_;
}

bool Timeline::willBeLone() const
{
  if (time_ && isRestarting())
  {
    return stepsBefore() == 0;
  }
  return index_.times().size() == (replacedStep() ? 1 : 0);
}

std::optional<std::size_t> Timeline::previousStep() const
{
  const std::optional<double> time = previousTime_ ? previousTime_ : time_;
  const std::size_t before = previousTime_ ? index_.stepsBefore(*previousTime_)
    : time_                                ? stepsBefore()
                                           : index_.times().size();
  if (index_.times().empty() || (isRestarting() && before == 0))
  {
    return std::nullopt;
  }
  const auto same = time && !isRestarting() ? index_.stepAt(*time) : std::nullopt;
  return same.value_or(std::max<std::size_t>(before, 1) - 1);
}

std::optional<std::size_t> Timeline::previousStepWith(std::size_t block) const
{
  const std::optional<std::size_t> previous = previousStep();
  for (std::size_t end = previous ? *previous + 1 : 0; end > 0; --end)
  {
    if (index_.contents().blocks[block].presence[end - 1] != 0)
    {
      return end - 1;
    }
  }
  return std::nullopt;
}

void Timeline::finishStep(double storedTime)
{
  previousTime_ = storedTime;
  forgetStep();
}

void Timeline::forgetStep() noexcept
{
  time_.reset();
  replacedHash_.reset();
}

} // namespace simhdf::writing
