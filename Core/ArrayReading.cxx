#include "Core/ArrayReading.h"

namespace simhdf
{

ArrayPointer newArrayFor(const h5::Place& source, ValueType type, Index tuples, int components)
{
  return arrayOf(h5::newBufferFor(source, tuples, components * sizeOf(type)), type, components);
}

ArrayPointer readArray(const h5::SlabReader& reader, const Slab& slab, int components)
{
  return readStridedArray(reader, {slab, Shape(slab.size(), 1)}, components);
}

ArrayPointer readStridedArray(const h5::SlabReader& reader, const StridedSlab& slab, int components)
{
  ArrayPointer array = newArrayFor(reader.dataset().place(), reader.type(),
    volume(slab.shape()) * reader.valuesPerElement() / components, components);
  reader.readStrided(slab, bytesOf(array));
  return array;
}

ArrayPointer readArray(const h5::RowReader& rows, int components)
{
  ArrayPointer array =
    newArrayFor(rows.place(), rows.type(), rows.valueCount() / components, components);
  rows.read(bytesOf(array));
  return array;
}

bool matches(const h5::RowReader& rows, vtkDataArray* array)
{
  return valueTypeOf(array) == rows.type() && array->GetNumberOfValues() == rows.valueCount() &&
    rows.matches(bytesOf(array));
}

} // namespace simhdf
