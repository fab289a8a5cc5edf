#include "Core/Request.h"

#include "Core/PipelineKeys.h"
#include "Library/Base/Threads.h"

#include <vtkAlgorithm.h>
#include <vtkCallbackCommand.h>
#include <vtkExecutive.h>
#include <vtkInformation.h>
#include <vtkNew.h>

namespace simhdf
{
namespace
{

constexpr const char* cancelled = "cancelled by the user";

/// The executive follows a failed request with an error of its own, on every rank, that says only
/// that the request failed. An observer takes that one message in place of the output window.
void dropExecutiveEcho(vtkAlgorithm* algorithm)
{
  const vtkNew<vtkCallbackCommand> once;
  once->SetClientData(once.Get());
  once->SetCallback([](vtkObject* executive, unsigned long, void* self, void*)
    { executive->RemoveObserver(static_cast<vtkCommand*>(self)); });
  algorithm->GetExecutive()->AddObserver(vtkCommand::ErrorEvent, once);
}

} // namespace

Request::Request(vtkAlgorithm* algorithm, const Ranks& ranks, std::set<std::string>& warnings)
  : algorithm_(algorithm)
  , ranks_(ranks)
  , warnings_(warnings)
{
}

void Request::warn(const std::string& message) const
{
  if (ranks_.isRoot() && warnings_.insert(message).second)
  {
    vtkWarningWithObjectMacro(algorithm_, << shownName(message));
  }
}

void Request::progress(double fraction) const
{
  algorithm_->UpdateProgress(fraction);
  throwIfCancelled();
}

void Request::throwIfCancelled() const
{
  if (algorithm_->GetAbortExecute() != 0)
  {
    throw Error(cancelled);
  }
}

bool RequestOutcome::attempt(
  vtkAlgorithm* algorithm, const Ranks& ranks, const std::function<void(Request&)>& work)
{
  Request request(algorithm, ranks, warnings_);
  try
  {
    const LoopInterrupt interrupt([&request] { request.throwIfCancelled(); });
    ranks.together([&] { work(request); });
    lastError_.clear();
    algorithm->GetInformation()->Remove(lastFailure());
    return true;
  }
  catch (const std::exception& exception)
  {
    lastError_ = messageOf(exception);
  }
  algorithm->GetInformation()->Set(lastFailure(), lastError_.c_str());
  // A cancel that stayed set would end the next request too, before the executive clears it.
  algorithm->AbortExecute = 0;
  if (ranks.isRoot() && lastError_ != cancelled && lastError_ != printedAhead_)
  {
    vtkErrorWithObjectMacro(algorithm, << lastError_);
  }
  return false;
}

int RequestOutcome::run(
  vtkAlgorithm* algorithm, const Ranks& ranks, const std::function<void(Request&)>& work)
{
  if (succeeds(algorithm, ranks, work))
  {
    return 1;
  }
  dropExecutiveEcho(algorithm);
  return 0;
}

bool RequestOutcome::succeeds(
  vtkAlgorithm* algorithm, const Ranks& ranks, const std::function<void(Request&)>& work)
{
  if (!attempt(algorithm, ranks, work))
  {
    return false;
  }
  printedAhead_.clear();
  return true;
}

bool RequestOutcome::runAhead(
  vtkAlgorithm* algorithm, const Ranks& ranks, const std::function<void(Request&)>& work)
{
  const bool succeeded = attempt(algorithm, ranks, work);
  printedAhead_ = lastError_;
  return succeeded;
}

} // namespace simhdf
