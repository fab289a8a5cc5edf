/**
 * The algorithms above a writer: whether any has failed, and which files they read.
 *
 *   Upstream::forgetEmptyOutputs(writer, ranks);       // collective
 *   upstream.watch(writer);
 *   ... the input is updated ...
 *   upstream.stopWatching();
 *   upstream.requireNoFailure(writer, fileName);
 *
 * VTK tells an algorithm neither that its input has failed nor why, and afterwards counts the empty
 * output as up to date. Many algorithms print an error and carry on, so an input has failed only if
 * an executive says so, or if there was an error and the input is empty.
 */
#pragma once

#include "Library/Base/Ranks.h"

#include <vtkSmartPointer.h>
#include <vtkWeakPointer.h>

#include <string>
#include <vector>

class vtkAlgorithm;
class vtkObject;

namespace simhdf::pipeline
{

class Upstream
{
public:
  Upstream() = default;
  ~Upstream() { stopWatching(); }
  Upstream(const Upstream&) = delete;
  Upstream& operator=(const Upstream&) = delete;

  /// Has the algorithms run again that have left the input empty, to hear whether they fail.
  static void forgetEmptyOutputs(vtkAlgorithm* writer, const Ranks& ranks);

  void watch(vtkAlgorithm* writer);
  void stopWatching();

  /// These speak for this rank alone.
  void requireNoFailure(vtkAlgorithm* writer, const std::string& file) const;
  static void requireNotRead(vtkAlgorithm* writer, const std::string& file);

private:
  void onError(vtkObject* source, unsigned long event, void* message);
  void onShownError(vtkObject* window, unsigned long event, void* message);

  struct Observed
  {
    vtkSmartPointer<vtkObject> object;
    unsigned long tag;
    /// An observer keeps an error from the output window, where it would have gone.
    bool mustShowErrors;
  };

  std::vector<Observed> observed_;
  vtkWeakPointer<vtkAlgorithm> writer_;
  std::string lastError_;
  /// The failure holds until that algorithm has run again.
  vtkWeakPointer<vtkAlgorithm> failed_;
  vtkMTimeType failedAt_ = 0;
  std::string cause_;
};

} // namespace simhdf::pipeline
