#include "Readers/Common/Attributes.h"

#include "Library/Base/Limits.h"
#include "Library/System/Memory.h"

#include <vtkCellData.h>
#include <vtkDataSet.h>
#include <vtkIdTypeArray.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkStringArray.h>

#include <cstring>
#include <numeric>

namespace simhdf
{
namespace
{

bool isGhostArray(vtkAbstractArray* array)
{
  return std::strcmp(array->GetName(), vtkDataSetAttributes::GhostArrayName()) == 0 &&
    array->GetDataType() == VTK_UNSIGNED_CHAR && array->GetNumberOfComponents() == 1;
}

/// The active attribute that the array can be, or -1.
int roleFor(vtkDataArray* array)
{
  switch (array->GetNumberOfComponents())
  {
    case 1:
      return vtkDataSetAttributes::SCALARS;
    case 3:
      return vtkDataSetAttributes::VECTORS;
    case 6:
    case 9:
      // Three complex numbers have six components too, under other names.
      return !array->HasAComponentName() || array->GetComponentName(0) == std::string("XX")
        ? vtkDataSetAttributes::TENSORS
        : -1;
    default:
      return -1;
  }
}

void activateFirst(vtkDataSetAttributes* attributes, bool floats)
{
  for (int i = 0; i < attributes->GetNumberOfArrays(); ++i)
  {
    vtkDataArray* array = attributes->GetArray(i);
    const int role = roleFor(array);
    if (role >= 0 && isFloat(valueTypeOf(array).value()) == floats && !isGhostArray(array) &&
      attributes->GetAttribute(role) == nullptr)
    {
      attributes->SetActiveAttribute(i, role);
    }
  }
}

ArrayPointer joinedFlags(vtkDataArray* a, vtkDataArray* b)
{
  ArrayPointer joined = newGhostArray(a->GetNumberOfValues(), 0);
  std::transform(
    bytesOf(a), bytesOf(a) + a->GetNumberOfValues(), bytesOf(b), bytesOf(joined), std::bit_or<>());
  return joined;
}

} // namespace

int componentsOf(const h5::Place& place, const Shape& shape, std::size_t firstAxis)
{
  const Index components =
    volume(Shape(shape.begin() + static_cast<std::ptrdiff_t>(firstAxis), shape.end()));
  if (components < 1 || components > limits::components)
  {
    place.fail(text("has the shape ", toString(shape), ", which makes ", components,
      " components; the limits are 1 and ", limits::components));
  }
  return static_cast<int>(components);
}

ArrayPointer named(ArrayPointer array, const std::string& name)
{
  static const std::vector<const char*> symmetric{"XX", "YY", "ZZ", "XY", "YZ", "XZ"};
  static const std::vector<const char*> full{"XX", "XY", "XZ", "YX", "YY", "YZ", "ZX", "ZY", "ZZ"};
  array->SetName(name.c_str());
  const int components = array->GetNumberOfComponents();
  const bool isTensor = (components == 6 || components == 9) && !array->HasAComponentName();
  for (int i = 0; i < components && isTensor; ++i)
  {
    array->SetComponentName(i, components == 6 ? symmetric[i] : full[i]);
  }
  return array;
}

void chooseActiveArrays(vtkDataSet* dataSet)
{
  for (const bool floats : {true, false})
  {
    activateFirst(dataSet->GetPointData(), floats);
    activateFirst(dataSet->GetCellData(), floats);
  }
}

void addText(vtkFieldData* fields, const std::string& name, const std::vector<std::string>& texts,
  int components)
{
  const vtkNew<vtkStringArray> array;
  array->SetName(name.c_str());
  array->SetNumberOfComponents(components);
  for (const std::string& one : texts)
  {
    array->InsertNextValue(one);
  }
  fields->AddArray(array);
}

ArrayPointer newGhostArray(Index count, std::uint8_t flags)
{
  ArrayPointer array = newArray(ValueType::UInt8, count);
  std::memset(bytesOf(array), flags, count);
  array->SetName(vtkDataSetAttributes::GhostArrayName());
  return array;
}

ArrayPointer newIdArray(const std::string& name, const std::vector<Range>& runs)
{
  const auto addSize = [](Index sum, Range run) { return sum + run.size(); };
  Buffer memory(std::accumulate(runs.begin(), runs.end(), Index{0}, addSize), sizeof(vtkIdType));
  os::touchPages(memory.data(), memory.size());
  auto* next = memory.as<vtkIdType>();
  for (const Range run : runs)
  {
    std::iota(next, next + run.size(), run.begin);
    next += run.size();
  }
  auto ids = vtkSmartPointer<vtkIdTypeArray>::New();
  adopt(ids, std::move(memory));
  ids->SetName(name.c_str());
  return ids;
}

void addGenerated(vtkDataSetAttributes* attributes, vtkDataArray* array)
{
  vtkDataArray* stored = attributes->GetArray(array->GetName());
  if (stored != nullptr && isGhostArray(stored))
  {
    attributes->AddArray(joinedFlags(stored, array));
    return;
  }
  if (stored != nullptr)
  {
    // The stored array may be handed on again later, so it keeps its own name.
    const auto renamed = vtk::TakeSmartPointer(stored->NewInstance());
    renamed->ShallowCopy(stored);
    renamed->SetName(text(array->GetName(), "_stored").c_str());
    attributes->RemoveArray(array->GetName());
    attributes->AddArray(renamed);
  }
  attributes->AddArray(array);
}

void addGlobalIds(vtkDataSetAttributes* attributes, vtkDataArray* ids)
{
  addGenerated(attributes, ids);
  attributes->SetActiveGlobalIds(ids->GetName());
}

} // namespace simhdf
