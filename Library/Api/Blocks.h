/**
 * Checks what a caller says of a dataset, and makes a block of it. `file` is the name for messages.
 */
#pragma once

#include "Library/Vtkhdf/Contents.h"
#include <simhdf/Meshes.h>

namespace simhdf::api
{

/// Bounds far past the 32 bits of a grid's are cut, so that no size overflows.
Box boxOf(const Extent& extent);
Extent extentOf(const Box& box);

vtkhdf::Block structuredBlock(const std::string& file, const Extent& grid);
vtkhdf::Block imageBlock(
  const std::string& file, const Extent& grid, const ImageGeometry& geometry);
/// A structured grid where a one-point axis comes before a longer one, as in an x-z plane. VTK
/// before 9.7.2 misreads such a rectilinear grid in silence, and its axes cannot be reordered.
vtkhdf::Block rectilinearBlock(const std::string& file, const Extent& grid);
vtkhdf::Block unstructuredBlock();

void nameBlock(const std::string& file, vtkhdf::Block& block, std::vector<std::string> path);

/// Whether an array or a block can have that name.
bool isUsableName(const std::string& name);
/// What is wrong with one that cannot.
std::string nameRule();

} // namespace simhdf::api
