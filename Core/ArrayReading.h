/**
 * Reads HDF5 datasets straight into VTK arrays.
 *
 *   ArrayPointer rows = readArray(h5::SlabReader(dataset), rowsOf(dataset.shape(), { 10, 20 }), 3);
 */
#pragma once

#include "Core/Arrays.h"
#include "Library/Hdf5/RowReader.h"

namespace simhdf
{

/// An array for what is read from `source`. If there is too little memory, the Error names it.
ArrayPointer newArrayFor(const h5::Place& source, ValueType type, Index tuples, int components);

ArrayPointer readArray(const h5::SlabReader& reader, const Slab& slab, int components);
ArrayPointer readStridedArray(
  const h5::SlabReader& reader, const StridedSlab& slab, int components);
ArrayPointer readArray(const h5::RowReader& rows, int components);

/// Whether `array` has the type and values that `readArray` would give. It stops at a difference.
bool matches(const h5::RowReader& rows, vtkDataArray* array);

} // namespace simhdf
