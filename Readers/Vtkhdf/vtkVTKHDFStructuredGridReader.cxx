#include "Readers/Vtkhdf/vtkVTKHDFStructuredGridReader.h"

#include "Library/Vtkhdf/Contents.h"
#include "Readers/Common/InputFile.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkVTKHDFStructuredGridReader);

bool vtkVTKHDFStructuredGridReader::Recognizes(const simhdf::InputFile& file) const
{
  return simhdf::vtkhdf::typeOf(file.root()) == "StructuredGrid";
}
