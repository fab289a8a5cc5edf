/**
 * What SimHDF's readers tell its writers through the pipeline. Filters in between pass it on.
 *
 *   bool positions = inInfo->Has(simhdf::timesArePositions());
 */
#pragma once

#include <vtkInformationIntegerKey.h>
#include <vtkInformationStringKey.h>
#include <vtkInformationStringVectorKey.h>

namespace simhdf
{

/// Present when the time steps are only the positions 0, 1, 2 and so on of files in a list.
vtkInformationIntegerKey* timesArePositions();

/// In a reader's own information: the files that it reads, which no writer may then overwrite.
vtkInformationStringVectorKey* filesRead();

/// In an algorithm's own information, while its last request has failed: the cause. VTK counts the
/// empty output of such a request as up to date.
vtkInformationStringKey* lastFailure();

} // namespace simhdf
