#include "Writers/vtkWriteVTKHDFStructuredGrid.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkWriteVTKHDFStructuredGrid);
