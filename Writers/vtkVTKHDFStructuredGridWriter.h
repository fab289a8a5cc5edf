/**
 * @class vtkVTKHDFStructuredGridWriter
 * @brief A vtkVTKHDFGenericWriter that takes only one grid, and stores it as a StructuredGrid.
 *
 * The input is a structured, rectilinear or image grid, or a composite of the pieces of one.
 */
#pragma once

#include "vtkVTKHDFGenericWriter.h"

class VTKSIMHDFWRITERS_EXPORT vtkVTKHDFStructuredGridWriter : public vtkVTKHDFGenericWriter
{
public:
  static vtkVTKHDFStructuredGridWriter* New();
  vtkTypeMacro(vtkVTKHDFStructuredGridWriter, vtkVTKHDFGenericWriter);

protected:
  vtkVTKHDFStructuredGridWriter() { this->IsOnlyForGrids = true; }
};
