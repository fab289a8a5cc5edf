/**
 * Every difference between the versions of VTK that SimHDF builds with, apart from Polyhedra.h.
 */
#pragma once

#include <vtkVersionMacros.h>

class vtkDataArray;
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

template <class Grid>
vtkDataArray* cellTypesOf(Grid* grid)
{
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 6, 0)
  return grid->GetCellTypes();
#else
  return grid->GetCellTypesArray();
#endif
}

/// What the stock reader of this VTK can open, besides static unstructured grids and 3-D images.
inline constexpr bool stockReadsSteps = VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 3, 0);
inline constexpr bool stockReadsBlocks = VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 3, 20240301);
inline constexpr bool stockReadsPolyhedra = VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 6, 0);
inline constexpr bool stockReadsAxes = VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 7, 0);

} // namespace simhdf::versions
