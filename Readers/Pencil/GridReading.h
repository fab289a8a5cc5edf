/**
 * Reads one piece of a snapshot into a vtkStructuredGrid.
 */
#pragma once

#include "Readers/Common/StepRequest.h"
#include "Readers/Pencil/View.h"

class vtkStructuredGrid;

namespace simhdf::pencil
{

void readGrid(
  const StepRequest& step, const Snapshot& snapshot, const View& view, vtkStructuredGrid* output);

} // namespace simhdf::pencil
