/**
 * The tree of a composite file: the group Assembly, whose soft links lead to the blocks.
 */
#pragma once

#include "Library/Vtkhdf/Contents.h"

namespace simhdf::vtkhdf
{

/// The leaves in order, with only their `path`, `storedName` and `order`.
std::vector<Block> readAssembly(const h5::Group& root);

/// `root` is to become /VTKHDF, and has no Assembly yet.
void writeAssembly(const h5::Group& root, const std::vector<Block>& blocks);

/// From 9.6 on, VTK's reader gives a block's field array only if the root has one of that name. So
/// the root gets an empty one of each, and a table that says that no step has it.
void announceFieldArrays(const h5::Group& root, const std::vector<Block>& blocks);
/// Comes whenever the number of steps has changed.
void skipAnnouncedFieldArrays(const h5::Group& root, Index stepCount);

} // namespace simhdf::vtkhdf
