/**
 * Reads an array whose components are stored apart, as x, y and z are.
 */
#pragma once

#include "Core/Arrays.h"
#include "Library/Hdf5/RowReader.h"

namespace simhdf::h5c
{

/// Each of the `columns` has one component of all tuples, and further ones are 0. The result is
/// float32 if all columns are, and else float64.
ArrayPointer readColumns(const std::vector<h5::RowReader>& columns, int components);

} // namespace simhdf::h5c
