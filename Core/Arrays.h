/**
 * VTK arrays as raw memory. Calling VTK for each element is slow, so SimHDF works on the buffers:
 *
 *   auto points = newArray(ValueType::Float64, count, 3);
 *   double* xyz = valuesOf<double>(points);
 */
#pragma once

#include "Library/Base/Buffer.h"
#include "Library/Base/ValueType.h"

#include <vtkDataArray.h>
#include <vtkSmartPointer.h>

#include <optional>

namespace simhdf
{

using ArrayPointer = vtkSmartPointer<vtkDataArray>;

/// An array with uninitialised values, in a Buffer's memory.
ArrayPointer newArray(ValueType type, Index tuples, int components = 1);

/// An array that takes over `memory`, all of which it holds.
ArrayPointer arrayOf(Buffer memory, ValueType type, int components = 1);

/// The same for a given class of array, such as vtkIdTypeArray.
void adopt(vtkDataArray* array, Buffer memory, int components = 1);

/// Nothing for an array of bits.
std::optional<ValueType> valueTypeOf(vtkDataArray* array);

/// The memory of an array that has VTK's standard layout, tuple after tuple.
std::byte* bytesOf(vtkDataArray* array);

template <class T>
T* valuesOf(vtkDataArray* array)
{
  return reinterpret_cast<T*>(bytesOf(array));
}

/// Whether both have the same type, shape and bytes.
bool sameValues(vtkDataArray* a, vtkDataArray* b);

/// `array` itself if it has that type, or else a copy with each value cast.
ArrayPointer converted(vtkDataArray* array, ValueType type);

} // namespace simhdf
