/**
 * Shares the blocks of a composite dataset among the pieces that the pipeline asks for.
 */
#pragma once

#include "Readers/Common/StepRequest.h"

namespace simhdf
{

/// This rank's piece of each block, or none. The blocks are laid end to end and shared evenly: a
/// small one goes whole to the rank that has its middle, and a large one to all that it spans.
std::vector<std::optional<Piece>> dealBlocks(const std::vector<Index>& sizes, const Piece& own);

} // namespace simhdf
