#include "Core/PipelineKeys.h"

#include <vtkInformation.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace simhdf
{
namespace
{

class DownstreamKey : public vtkInformationIntegerKey
{
public:
  using vtkInformationIntegerKey::vtkInformationIntegerKey;

  void CopyDefaultInformation(
    vtkInformation* request, vtkInformation* from, vtkInformation* to) override
  {
    if (request->Has(vtkStreamingDemandDrivenPipeline::REQUEST_INFORMATION()) != 0)
    {
      this->ShallowCopy(from, to);
    }
  }
};

} // namespace

vtkInformationIntegerKey* timesArePositions()
{
  // VTK's key manager owns every key.
  static auto* const key = new DownstreamKey("TIMES_ARE_POSITIONS", "simhdf");
  return key;
}

vtkInformationStringVectorKey* filesRead()
{
  static auto* const key = new vtkInformationStringVectorKey("FILES_READ", "simhdf");
  return key;
}

vtkInformationStringKey* lastFailure()
{
  static auto* const key = new vtkInformationStringKey("LAST_FAILURE", "simhdf");
  return key;
}

} // namespace simhdf
