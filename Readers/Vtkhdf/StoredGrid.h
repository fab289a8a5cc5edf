/**
 * Reads a block that is a structured, rectilinear or image grid.
 */
#pragma once

#include "Readers/Common/GridPlacement.h"
#include "Readers/Vtkhdf/StoredBlock.h"

namespace simhdf::vtkhdf
{

/// `output` may have a more general type than the block, or a simpler one if its points allow.
void readGrid(const StoredBlock& stored, const Piece& piece, vtkDataSet* output);

/// Tells `simplest` of each mesh that the block has in `file`. It stops at one that is curved.
void addMeshes(SimplestGridType& simplest, const h5::Group& file, const Block& block);

ImagePlacement placementOf(const Block& image);

} // namespace simhdf::vtkhdf
