#include "Writers/Pipeline/ArrayNames.h"

#include "Library/Vtkhdf/Names.h"

#include <vtkAbstractArray.h>
#include <vtkFieldData.h>

namespace simhdf::pipeline
{

std::vector<NamedArray> namedArraysOf(vtkFieldData* arrays)
{
  std::vector<NamedArray> named;
  std::set<std::string> taken;
  for (int i = 0; arrays != nullptr && i < arrays->GetNumberOfArrays(); ++i)
  {
    vtkAbstractArray* array = arrays->GetAbstractArray(i);
    named.push_back({array, array->GetName() != nullptr ? array->GetName() : "", ""});
    taken.insert(named.back().name);
  }
  for (NamedArray& one : named)
  {
    if (one.name.empty())
    {
      one.name = vtkhdf::storedNameOf(vtkhdf::Location::Point, "Unnamed", taken);
      one.warning = "an array without a name is written as \"" + one.name + '"';
      taken.insert(one.name);
    }
  }
  return named;
}

std::vector<std::string> componentNamesOf(vtkAbstractArray* array)
{
  std::vector<std::string> names;
  for (int i = 0; array->HasAComponentName() && i < array->GetNumberOfComponents(); ++i)
  {
    const char* name = array->GetComponentName(i);
    names.emplace_back(name != nullptr ? name : "");
  }
  return names;
}

} // namespace simhdf::pipeline
