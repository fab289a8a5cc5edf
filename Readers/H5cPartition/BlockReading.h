/**
 * Reads one piece of one step of the partition reader: one block, or a collection of them.
 */
#pragma once

#include "Readers/H5cPartition/SeriesPlan.h"

class vtkDataObject;

namespace simhdf::h5c
{

/// `output` has the type that the plan gave.
void readBlocks(const StepRequest& step, const StepLayout& layout, const SeriesPlan& plan,
  const PartitionOptions& options, vtkDataObject* output);

} // namespace simhdf::h5c
