/**
 * Reads one piece of a particle file as vertices, in the same Cartesian space as the run's grid.
 */
#pragma once

#include "Readers/Common/StepRequest.h"
#include "Readers/Pencil/Run.h"
#include "Readers/Pencil/Snapshot.h"

class vtkUnstructuredGrid;

namespace simhdf::pencil
{

void readParticles(
  const StepRequest& step, const Snapshot& snapshot, System system, vtkUnstructuredGrid* output);

} // namespace simhdf::pencil
