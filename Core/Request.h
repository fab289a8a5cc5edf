/**
 * The pipeline boundary: the one place where exceptions end.
 *
 *   int vtkThing::RequestData(...)
 *   {
 *     return this->Outcome.run(this, ranks, [&](simhdf::Request& request) {
 *       request.warn("...");
 *       request.progress(0.5);
 *     });
 *   }
 *
 * An exception on any rank becomes one VTK error from rank 0, the same last error on all ranks, and
 * a failed request on all. A request that the user cancels ends in the same way, but prints
 * nothing.
 */
#pragma once

#include "Library/Base/Ranks.h"

#include <functional>
#include <set>
#include <string>

class vtkAlgorithm;

namespace simhdf
{

class Request
{
public:
  const Ranks& ranks() const { return ranks_; }

  /// Shows rank 0's warning, unless the algorithm has given the same one before.
  void warn(const std::string& message) const;

  /// Reports the fraction that is done, and throws if the user has cancelled.
  void progress(double fraction) const;

private:
  friend class RequestOutcome;

  Request(vtkAlgorithm* algorithm, const Ranks& ranks, std::set<std::string>& warnings);
  void throwIfCancelled() const;

  vtkAlgorithm* algorithm_;
  const Ranks& ranks_;
  std::set<std::string>& warnings_;
};

/// What an algorithm remembers from one request to the next.
class RequestOutcome
{
public:
  /// Runs `work` on all `ranks`, and gives VTK's status: 1 for success, 0 for failure.
  int run(vtkAlgorithm* algorithm, const Ranks& ranks, const std::function<void(Request&)>& work);

  /// The same, for a caller that gives VTK the status 1 in either case.
  bool succeeds(
    vtkAlgorithm* algorithm, const Ranks& ranks, const std::function<void(Request&)>& work);

  /// The same, in a pass whose failure the caller keeps from the pipeline until the data pass.
  /// The next `run` prints nothing if it fails for the same cause.
  bool runAhead(
    vtkAlgorithm* algorithm, const Ranks& ranks, const std::function<void(Request&)>& work);

  /// Empty after success.
  const std::string& lastError() const { return lastError_; }

private:
  bool attempt(
    vtkAlgorithm* algorithm, const Ranks& ranks, const std::function<void(Request&)>& work);

  std::string lastError_;
  std::string printedAhead_;
  std::set<std::string> warnings_;
};

} // namespace simhdf
