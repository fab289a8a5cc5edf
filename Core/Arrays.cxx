#include "Core/Arrays.h"

#include "Core/Slab.h"
#include "Core/Threads.h"

#include <vtkAOSDataArrayTemplate.h>
#include <vtkTypeTraits.h>

namespace simhdf
{

ArrayPointer newArray(ValueType type, Index tuples, int components)
{
  const int vtkType =
    withType(type, [](auto zero) -> int { return vtkTypeTraits<decltype(zero)>::VTK_TYPE_ID; });
  auto array = vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(vtkType));
  allocate(array, tuples, components);
  return array;
}

void allocate(vtkDataArray* array, Index tuples, int components)
{
  const Index count = volume(Shape{tuples, components});
  Buffer memory(count, array->GetDataTypeSize());
  array->SetNumberOfComponents(components);
  array->SetVoidArray(memory.release(), count, 0, vtkAbstractArray::VTK_DATA_ARRAY_FREE);
}

std::optional<ValueType> valueTypeOf(vtkDataArray* array)
{
  switch (array->GetDataType())
  {
    vtkTemplateMacro(return valueTypeOf<VTK_TT>());
    default:
      return std::nullopt;
  }
}

std::byte* bytesOf(vtkDataArray* array)
{
  switch (array->GetDataType())
  {
    vtkTemplateMacro(return reinterpret_cast<std::byte*>(
      static_cast<vtkAOSDataArrayTemplate<VTK_TT>*>(array)->GetPointer(0)));
    default:
      return nullptr;
  }
}

ArrayPointer converted(vtkDataArray* array, ValueType type)
{
  const ValueType sourceType = valueTypeOf(array).value();
  if (sourceType == type)
  {
    return array;
  }
  auto copy = newArray(type, array->GetNumberOfTuples(), array->GetNumberOfComponents());
  const auto convert = [&](const auto* source, auto* target)
  {
    parallelForBlocks({0, array->GetNumberOfValues()},
      [=](Range block)
      { std::copy(source + block.begin, source + block.end, target + block.begin); });
  };
  withType(sourceType,
    [&](auto from)
    {
      withType(type,
        [&](auto to) { convert(valuesOf<decltype(from)>(array), valuesOf<decltype(to)>(copy)); });
    });
  return copy;
}

} // namespace simhdf
