/**
 * @class vtkVTKHDFStructuredGridReader
 * @brief The vtkVTKHDFGenericReader for the type StructuredGrid, which ParaView before 6.2 cannot
 * open.
 *
 * By default it also gives an image or a rectilinear grid as a vtkStructuredGrid.
 */
#pragma once

#include "Readers/Vtkhdf/vtkVTKHDFGenericReader.h"

class VTKSIMHDFREADERS_EXPORT vtkVTKHDFStructuredGridReader : public vtkVTKHDFGenericReader
{
public:
  static vtkVTKHDFStructuredGridReader* New();
  vtkTypeMacro(vtkVTKHDFStructuredGridReader, vtkVTKHDFGenericReader);

protected:
  vtkVTKHDFStructuredGridReader() { this->GridType = GRID_STRUCTURED; }

  bool Recognizes(const simhdf::InputFile& file) const override;
};
