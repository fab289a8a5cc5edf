#include "Core/Arrays.h"

#include "Library/Base/Threads.h"

#include <vtkAOSDataArrayTemplate.h>
#include <vtkTypeTraits.h>

#include <cstring>

namespace simhdf
{

ArrayPointer newArray(ValueType type, Index tuples, int components)
{
  return arrayOf(Buffer(tuples, components * sizeOf(type)), type, components);
}

ArrayPointer arrayOf(Buffer memory, ValueType type, int components)
{
  const int vtkType =
    withType(type, [](auto zero) -> int { return vtkTypeTraits<decltype(zero)>::VTK_TYPE_ID; });
  auto array = vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(vtkType));
  adopt(array, std::move(memory), components);
  return array;
}

void adopt(vtkDataArray* array, Buffer memory, int components)
{
  const Index count = memory.size() / array->GetDataTypeSize();
  array->SetNumberOfComponents(components);
  array->SetVoidArray(memory.release(), count, 0, vtkAbstractArray::VTK_DATA_ARRAY_USER_DEFINED);
  array->SetArrayFreeFunction(Buffer::free);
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

bool sameValues(vtkDataArray* a, vtkDataArray* b)
{
  const Index bytes = a->GetNumberOfValues() * a->GetDataTypeSize();
  return valueTypeOf(a) == valueTypeOf(b) && a->GetNumberOfValues() == b->GetNumberOfValues() &&
    a->GetNumberOfComponents() == b->GetNumberOfComponents() &&
    (bytes == 0 || std::memcmp(bytesOf(a), bytesOf(b), bytes) == 0);
}

ArrayPointer converted(vtkDataArray* array, ValueType type)
{
  const ValueType from = valueTypeOf(array).value();
  if (from == type)
  {
    return array;
  }
  auto copy = newArray(type, array->GetNumberOfTuples(), array->GetNumberOfComponents());
  const std::byte* source = bytesOf(array);
  std::byte* target = bytesOf(copy);
  parallelForBlocks({0, array->GetNumberOfValues()},
    [=](Range block)
    {
      convertValues(source + block.begin * sizeOf(from), from, target + block.begin * sizeOf(type),
        type, block.size());
    });
  return copy;
}

} // namespace simhdf
