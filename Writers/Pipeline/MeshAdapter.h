/**
 * The pieces of a mesh, a surface or a set of particles, as the parts of an unstructured grid.
 *
 * Ghost cells, their flags and global ids are written as they are. Values stay in the input's
 * memory.
 */
#pragma once

#include "Library/Api/Arguments.h"
#include "Writers/Pipeline/InputBlocks.h"

namespace simhdf::pipeline
{

/// Adds the mesh and the point and cell arrays. `kept` gets what the shares point into.
void addMesh(api::ShareList& shares, const InputBlock& block, const Request& request,
  std::vector<ArrayPointer>& kept);

} // namespace simhdf::pipeline
