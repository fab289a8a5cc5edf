/**
 * Where the parts of an unstructured grid lie in the datasets of its mesh.
 *
 *   Range rows = vtkhdf::rowsOfParts(block, vtkhdf::mesh::connectivity, step, {2, 4});
 *
 * A part is one rank's share of a stored mesh. Its ids and offsets count from 0 within the part.
 */
#pragma once

#include "Library/Vtkhdf/Contents.h"

namespace simhdf::vtkhdf
{

/// What each part of a step has, from one of the datasets `NumberOf...`. Zeros if there is none.
std::vector<Index> countsOf(const Block& block, const std::string& counts, std::size_t step);

/// The rows of some consecutive parts of a step, in the mesh dataset of that name.
Range rowsOfParts(const Block& block, const std::string& name, std::size_t step, Range parts);

} // namespace simhdf::vtkhdf
