#include "Library/Write/CallOrder.h"

namespace simhdf::writing
{
using vtkhdf::Location;

CallOrder::CallOrder(std::string name, bool hasSteps)
  : name_(std::move(name))
  , hasSteps_(hasSteps)
{
}

void CallOrder::fail(const std::string& cause) const
{
  throw Error(name_, "", cause);
}

void CallOrder::beginStep()
{
  if (!hasSteps_)
  {
    fail("is a static file, which has no steps; choose another MeshMode");
  }
  if (isInStep_)
  {
    fail("beginStep comes before the last step's endStep");
  }
  isInStep_ = true;
}

bool CallOrder::admit(const Declaration& array, bool hasMesh)
{
  const ArrayId id = array.id();
  const std::string subject = describe(id.location, id.name);
  const bool isMesh = id.location == Location::Mesh;
  const bool isStatic = !isMesh && (array.isStatic || !isInStep_);
  if (isMesh && !isInStep_ && hasFinishedStep_)
  {
    fail(subject + " is given between steps; it comes in a step, or before the first");
  }
  if (isMesh && blocksWithData_.count(id.block) > 0)
  {
    fail(subject + " is given after point or cell data of its step");
  }
  for (const std::map<ArrayId, bool>* earlier : {&finished_, &unfinished_})
  {
    if (const auto found = earlier->find(id); found != earlier->end() && found->second != isStatic)
    {
      fail(subject +
        (isStatic ? " is given between steps or as static, but a step has given it before"
                  : " is static, so no step can give it"));
    }
  }
  if (!isMesh && !isStatic && id.location != Location::Field)
  {
    if (!hasMesh)
    {
      fail(subject + " is given before the mesh");
    }
    blocksWithData_.insert(id.block);
  }
  unfinished_[id] = isStatic;
  if (isStatic || !isInStep_)
  {
    lastingInCall_.insert(id);
  }
  hasGivenAnything_ = true;
  return isStatic;
}

void CallOrder::confirmCall()
{
  lasting_.merge(lastingInCall_);
  lastingInCall_.clear();
}

void CallOrder::requireNothingLost() const
{
  for (const ArrayId& id : lost_)
  {
    if (unfinished_.count(id) == 0)
    {
      fail(
        describe(id.location, id.name) + " was dropped with the step that failed; give it again");
    }
  }
}

void CallOrder::finishWork()
{
  for (const auto& [id, isStatic] : unfinished_)
  {
    lost_.erase(id);
  }
  finished_.merge(unfinished_);
  hasFinishedStep_ = true;
  forgetWork();
}

void CallOrder::abandonWork() noexcept
{
  lost_.merge(lasting_);
  forgetWork();
}

void CallOrder::forgetWork() noexcept
{
  isInStep_ = hasGivenAnything_ = false;
  blocksWithData_.clear();
  unfinished_.clear();
  lastingInCall_.clear();
  lasting_.clear();
}

} // namespace simhdf::writing
