/**
 * The ranks of a VTK controller, in the library's terms.
 *
 *   const Ranks ranks = ranksOf(vtkMultiProcessController::GetGlobalController());
 */
#pragma once

#include "Library/Base/Ranks.h"

class vtkMultiProcessController;

namespace simhdf
{

/// One rank alone if the controller is null or does not use MPI. Collective.
Ranks ranksOf(vtkMultiProcessController* controller);

} // namespace simhdf
