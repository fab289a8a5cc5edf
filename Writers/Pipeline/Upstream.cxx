#include "Writers/Pipeline/Upstream.h"

#include "Core/PipelineKeys.h"
#include "Library/Base/Error.h"

#include <vtkAlgorithm.h>
#include <vtkCommand.h>
#include <vtkDataObject.h>
#include <vtkExecutive.h>
#include <vtkInformation.h>
#include <vtkOutputWindow.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace simhdf::pipeline
{
namespace
{

void addAlgorithmsAbove(vtkAlgorithm* algorithm, std::set<vtkAlgorithm*>& found)
{
  for (int port = 0; port < algorithm->GetNumberOfInputPorts(); ++port)
  {
    for (int i = 0; i < algorithm->GetNumberOfInputConnections(port); ++i)
    {
      vtkAlgorithm* producer = algorithm->GetInputAlgorithm(port, i);
      if (producer != nullptr && found.insert(producer).second)
      {
        addAlgorithmsAbove(producer, found);
      }
    }
  }
}

std::set<vtkAlgorithm*> algorithmsAbove(vtkAlgorithm* algorithm)
{
  std::set<vtkAlgorithm*> found;
  addAlgorithmsAbove(algorithm, found);
  return found;
}

vtkMTimeType lastRunOf(vtkAlgorithm* algorithm)
{
  vtkDataObject* output = vtkDataObject::GetData(algorithm->GetOutputInformation(0));
  return output != nullptr ? output->GetUpdateTime() : 0;
}

vtkAlgorithm* producerFor(vtkAlgorithm* algorithm)
{
  const bool hasInput =
    algorithm->GetNumberOfInputPorts() > 0 && algorithm->GetNumberOfInputConnections(0) > 0;
  return hasInput ? algorithm->GetInputAlgorithm(0, 0) : nullptr;
}

bool hasEmptyInput(vtkAlgorithm* algorithm)
{
  vtkDataObject* input =
    producerFor(algorithm) != nullptr ? algorithm->GetInputDataObject(0, 0) : nullptr;
  return input != nullptr && input->GetNumberOfElements(vtkDataObject::POINT) == 0;
}

/// Without the line that says where in VTK's source it comes from, and the object's address.
std::string causeIn(const std::string& message)
{
  const std::size_t start = message.find("): ");
  const std::string cause = start == std::string::npos ? message : message.substr(start + 3);
  return cause.substr(0, cause.find_last_not_of(" \n") + 1);
}

} // namespace

void Upstream::forgetEmptyOutputs(vtkAlgorithm* writer, const Ranks& ranks)
{
  // A filter may be collective, so it must run again on all ranks or on none.
  for (vtkAlgorithm* consumer = writer;
       ranks.all(hasEmptyInput(consumer) && producerFor(consumer)->IsA("vtkTrivialProducer") == 0);
       consumer = producerFor(consumer))
  {
    consumer->GetInputDataObject(0, 0)->ReleaseData();
  }
}

void Upstream::watch(vtkAlgorithm* writer)
{
  stopWatching();
  lastError_.clear();
  writer_ = writer;
  // The errors of an algorithm's inner ones show only here.
  vtkObject* window = vtkOutputWindow::GetInstance();
  observed_.push_back(
    {window, window->AddObserver(vtkCommand::ErrorEvent, this, &Upstream::onShownError), false});
  for (vtkAlgorithm* algorithm : algorithmsAbove(writer))
  {
    for (vtkObject* object :
      std::initializer_list<vtkObject*>{algorithm, algorithm->GetExecutive()})
    {
      const bool mustShowErrors =
        object == algorithm && object->HasObserver(vtkCommand::ErrorEvent) == 0;
      observed_.push_back({object,
        object->AddObserver(vtkCommand::ErrorEvent, this, &Upstream::onError), mustShowErrors});
    }
  }
}

void Upstream::stopWatching()
{
  for (const Observed& observed : observed_)
  {
    observed.object->RemoveObserver(observed.tag);
  }
  if (!observed_.empty() && !lastError_.empty() && writer_ != nullptr && hasEmptyInput(writer_) &&
    (failed_ == nullptr || failedAt_ != 0))
  {
    failed_ = producerFor(writer_);
    failedAt_ = 0;
    cause_ = lastError_;
  }
  observed_.clear();
  if (failed_ != nullptr && failedAt_ == 0)
  {
    failedAt_ = lastRunOf(failed_);
  }
}

void Upstream::onError(vtkObject* source, unsigned long, void* message)
{
  const char* words = static_cast<const char*>(message);
  if (auto* executive = vtkExecutive::SafeDownCast(source))
  {
    failed_ = executive->GetAlgorithm();
    failedAt_ = 0;
    cause_ = lastError_.empty() ? text(failed_->GetClassName(), " gives no cause") : lastError_;
    return;
  }
  lastError_ = text(source->GetClassName(), ": ", causeIn(words));
  const auto isSource = [&](const Observed& observed) { return observed.object == source; };
  if (std::find_if(observed_.begin(), observed_.end(), isSource)->mustShowErrors)
  {
    vtkOutputWindowDisplayErrorText(words);
  }
}

void Upstream::onShownError(vtkObject*, unsigned long, void* message)
{
  if (lastError_.empty() && message != nullptr)
  {
    lastError_ = causeIn(static_cast<const char*>(message));
  }
}

void Upstream::requireNoFailure(vtkAlgorithm* writer, const std::string& file) const
{
  const std::set<vtkAlgorithm*> above = algorithmsAbove(writer);
  std::string cause = above.count(failed_) > 0 && lastRunOf(failed_) == failedAt_ ? cause_ : "";
  for (vtkAlgorithm* algorithm : above)
  {
    const char* own = algorithm->GetInformation()->Get(lastFailure());
    cause = own != nullptr ? own : cause;
  }
  if (!cause.empty())
  {
    throw Error(file, "", "is not finished, since the input has failed: " + cause);
  }
}

void Upstream::requireNotRead(vtkAlgorithm* writer, const std::string& file)
{
  for (vtkAlgorithm* algorithm : algorithmsAbove(writer))
  {
    vtkInformation* information = algorithm->GetInformation();
    for (int i = 0; i < information->Length(filesRead()); ++i)
    {
      std::error_code missing;
      if (std::filesystem::equivalent(information->Get(filesRead(), i), file, missing))
      {
        throw Error(file, "", "is read by the input itself; choose another name");
      }
    }
  }
}

} // namespace simhdf::pipeline
