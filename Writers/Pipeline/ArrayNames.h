/**
 * The names that the writers take from VTK's arrays.
 */
#pragma once

#include <string>
#include <vector>

class vtkAbstractArray;
class vtkFieldData;

namespace simhdf::pipeline
{

struct NamedArray
{
  vtkAbstractArray* array;
  /// `Unnamed`, `Unnamed_2` and so on for an array without one.
  std::string name;
  /// Empty, or the warning that the user is to get about the array.
  std::string warning;
};

std::vector<NamedArray> namedArraysOf(vtkFieldData* arrays);

/// Empty, or one for each component.
std::vector<std::string> componentNamesOf(vtkAbstractArray* array);

} // namespace simhdf::pipeline
