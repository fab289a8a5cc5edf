/**
 * Every difference between the versions of VTK that SimHDF builds with.
 */
#pragma once

#include <vtkVersionMacros.h>

class vtkIdTypeArray;

namespace simhdf::versions
{

/// Sets an unstructured grid's cells without the search for polyhedra that plain SetCells makes.
template <class Grid, class Types, class Cells>
void setCells(Grid* grid, Types* types, Cells* cells)
{
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 4, 0)
  grid->SetPolyhedralCells(types, cells, nullptr, nullptr);
#else
  grid->SetCells(types, cells, static_cast<vtkIdTypeArray*>(nullptr), nullptr);
#endif
}

} // namespace simhdf::versions
