#include "Core/Controller.h"

#if SIMHDF_USE_MPI
#include <vtkMPI.h>
#include <vtkMPICommunicator.h>
#include <vtkMultiProcessController.h>
#endif

namespace simhdf
{

Ranks ranksOf([[maybe_unused]] vtkMultiProcessController* controller)
{
#if SIMHDF_USE_MPI
  if (controller != nullptr && controller->GetNumberOfProcesses() > 1)
  {
    if (auto* mpi = vtkMPICommunicator::SafeDownCast(controller->GetCommunicator()))
    {
      return Ranks(*mpi->GetMPIComm()->GetHandle());
    }
  }
#endif
  return {};
}

} // namespace simhdf
