/**
 * Turns rows of an h5c dataset into what VTK expects: tensors in ParaView's order, and points of
 * three coordinates.
 */
#pragma once

#include "Core/ArrayReading.h"
#include "Readers/Common/StepRequest.h"

#include <vtkPoints.h>

class vtkFieldData;

namespace simhdf::h5c
{

struct TensorOptions
{
  /// A vtkH5cReader::Tensor6Orders value.
  int order = 0;
  bool expand = false;
};

ArrayPointer readField(const h5::RowReader& rows, int components, const TensorOptions& tensors);

/// The last request's points under `key` if the rows are the same as theirs, or else new ones.
vtkSmartPointer<vtkPoints> readPoints(
  const StepRequest& step, const std::string& key, const h5::RowReader& rows, int components);

/// Adds the text array `<name>_units`, unless `units` is empty.
void addUnits(vtkFieldData* fields, const std::string& name, const std::string& units);

} // namespace simhdf::h5c
