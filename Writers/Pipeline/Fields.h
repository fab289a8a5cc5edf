/**
 * The field arrays of a step, on all ranks, from the first rank that has the most of them.
 */
#pragma once

#include "Core/Request.h"
#include "Library/Base/ValueType.h"
#include <simhdf/StructuredGridFile.h>

class vtkDataObject;

namespace simhdf::pipeline
{

struct Field
{
  std::string name;
  std::optional<ValueType> type;
  int components = 1;
  std::vector<std::string> componentNames;
  Bytes numbers;
  std::vector<std::string> texts;

  /// Points into this.
  FieldArray view() const;

  auto members() { return std::tie(name, type, components, componentNames, numbers, texts); }
};

/// Collective. Leaves out the array `Time` if it only repeats the step's `time`.
std::vector<Field> fieldsOf(const Request& request, vtkDataObject* input, double time);

} // namespace simhdf::pipeline
