/**
 * @class vtkWriteVTKHDFStructuredGrid
 * @brief A vtkWriteVTKHDF that takes only one grid, and stores it as a StructuredGrid.
 *
 * The input is a structured, rectilinear or image grid, or a composite of the pieces of one.
 */
#pragma once

#include "vtkWriteVTKHDF.h"

class VTKSIMHDFWRITERS_EXPORT vtkWriteVTKHDFStructuredGrid : public vtkWriteVTKHDF
{
public:
  static vtkWriteVTKHDFStructuredGrid* New();
  vtkTypeMacro(vtkWriteVTKHDFStructuredGrid, vtkWriteVTKHDF);

protected:
  vtkWriteVTKHDFStructuredGrid() { this->IsOnlyForGrids = true; }
};
