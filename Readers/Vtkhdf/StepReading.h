/**
 * Reads one piece of one step of a VTKHDF file into a vtkStructuredGrid.
 */
#pragma once

#include "Library/Vtkhdf/Contents.h"
#include "Readers/Common/StepRequest.h"

class vtkStructuredGrid;

namespace simhdf::vtkhdf
{

/// The list in which the user can select the array. The mesh and its blanking are in none.
std::optional<Offer> offerOf(const Array& array);

void readStep(const StepRequest& step, const Contents& contents, vtkStructuredGrid* output);

} // namespace simhdf::vtkhdf
