#include "Readers/H5c/vtkH5cReader.h"

void vtkH5cReader::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Tensor6Order: " << this->Tensor6Order << '\n';
  os << indent << "ExpandTensor6: " << this->ExpandTensor6 << '\n';
}
