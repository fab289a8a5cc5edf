/**
 * The faces of an unstructured grid's polyhedra, in the form of VTKHDF and of VTK from 9.4 on.
 * Earlier versions keep them in one stream of counts and ids.
 */
#pragma once

#include <vtkCellArray.h>
#include <vtkSmartPointer.h>

#include <optional>

class vtkUnsignedCharArray;
class vtkUnstructuredGrid;

namespace simhdf
{

struct Faces
{
  /// Each cell's face numbers, of which other cells than polyhedra have none.
  vtkSmartPointer<vtkCellArray> ofCells;
  /// Each face's points.
  vtkSmartPointer<vtkCellArray> points;
};

/// Nothing if the grid has no polyhedra.
std::optional<Faces> facesOf(vtkUnstructuredGrid* grid);

void setCellsWithFaces(
  vtkUnstructuredGrid* grid, vtkUnsignedCharArray* types, vtkCellArray* cells, const Faces& faces);

} // namespace simhdf
