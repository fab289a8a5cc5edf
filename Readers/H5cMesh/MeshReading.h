/**
 * Reads one piece of one mesh into a vtkUnstructuredGrid.
 */
#pragma once

#include "Readers/H5c/FieldReading.h"
#include "Readers/H5cMesh/MeshFile.h"

class vtkUnstructuredGrid;

namespace simhdf::h5c
{

/// Collective. `progress` is told what fraction of this mesh is done.
void readMesh(const StepRequest& step, const Mesh& mesh, const TensorOptions& tensors,
  bool mergePoints, const std::function<void(double)>& progress, vtkUnstructuredGrid* grid);

} // namespace simhdf::h5c
