/**
 * Reads a block that is an unstructured grid.
 */
#pragma once

#include "Readers/Vtkhdf/StoredBlock.h"

class vtkUnstructuredGrid;

namespace simhdf::vtkhdf
{

/// The piece's even share of the parts, as one grid. A part is never split, and has only the ghost
/// cells that it was stored with. Ids are checked before VTK sees them.
void readMesh(const StoredBlock& stored, const Piece& piece, vtkUnstructuredGrid* output);

} // namespace simhdf::vtkhdf
