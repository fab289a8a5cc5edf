#include "Writers/vtkVTKHDFStructuredGridWriter.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkVTKHDFStructuredGridWriter);
