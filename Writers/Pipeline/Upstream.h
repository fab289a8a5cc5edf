/**
 * The algorithms above a writer: whether any has failed, and which files they read.
 *
 *   upstream.watch(writer);
 *   ... the input is updated ...
 *   upstream.stopWatching();
 *   upstream.requireNoFailure(writer, fileName);
 *
 * VTK tells an algorithm neither that its input has failed nor why, and afterwards counts the empty
 * output as up to date.
 */
#pragma once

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

  void watch(vtkAlgorithm* writer);
  void stopWatching();

  /// These speak for this rank alone.
  void requireNoFailure(vtkAlgorithm* writer, const std::string& file) const;
  static void requireNotRead(vtkAlgorithm* writer, const std::string& file);

private:
  void onError(vtkObject* source, unsigned long event, void* message);

  struct Observed
  {
    vtkSmartPointer<vtkObject> object;
    unsigned long tag;
    /// An observer keeps an error from the output window, where it would have gone.
    bool mustShowErrors;
  };

  std::vector<Observed> observed_;
  std::string lastError_;
  /// The failure holds until that algorithm has run again.
  vtkWeakPointer<vtkAlgorithm> failed_;
  vtkMTimeType failedAt_ = 0;
  std::string cause_;
};

} // namespace simhdf::pipeline
