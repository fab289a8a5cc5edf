/**
 * Reads one piece of a run's particles as vertices, in the same space as its grid.
 */
#pragma once

#include "Readers/Common/StepRequest.h"
#include "Readers/Pencil/Components.h"
#include "Readers/Pencil/View.h"

class vtkUnstructuredGrid;

namespace simhdf::pencil
{

void readParticles(const StepRequest& step, const Snapshot& snapshot, const View& view,
  const Source& source, vtkUnstructuredGrid* output);

} // namespace simhdf::pencil
