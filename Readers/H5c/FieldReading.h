/**
 * Turns rows of an h5c dataset into what VTK expects: tensors in ParaView's order, complex numbers
 * as two components, and points of three coordinates.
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

  bool rearrange(int components) const { return components == 6 && (order != 0 || expand); }
};

/// Whether the dataset holds real or complex numbers.
inline bool isReadable(const h5::Dataset& dataset)
{
  return dataset.isNumeric() || dataset.storedType().complexParts();
}

/// `components` counts a complex number as one.
ArrayPointer readField(const h5::RowReader& rows, int components, const TensorOptions& tensors);

/// Rows of one, two or three coordinates, with zeros for those that are missing.
ArrayPointer readCoordinates(const h5::RowReader& rows, int components);

/// The last request's points under `key` if they have this `version` or the same values, or else
/// new ones.
vtkSmartPointer<vtkPoints> readPoints(const StepRequest& step, const std::string& key,
  const std::string& version, const std::function<h5::RowReader()>& open, int components);

/// Adds the text array `<name>_units`, unless `units` is empty.
void addUnits(vtkFieldData* fields, const std::string& name, const std::string& units);

} // namespace simhdf::h5c
