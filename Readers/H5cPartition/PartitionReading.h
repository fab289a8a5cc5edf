/**
 * Reads one piece of a file's partition groups, as a structured grid or as vertices.
 */
#pragma once

#include "Readers/H5c/Fields.h"
#include "Readers/H5cPartition/PartitionLayout.h"

class vtkPointSet;

namespace simhdf::h5c
{

struct PartitionOptions
{
  LayoutOptions layout;
  TensorOptions tensors;
  std::array<double, 3> origin{};
  std::array<double, 3> spacing{};
  bool partitionIds = false;
};

/// `output` is a vtkStructuredGrid or a vtkUnstructuredGrid; the step must be of that kind.
void readPartitions(const StepRequest& step, const PartitionOptions& options, vtkPointSet* output);

} // namespace simhdf::h5c
