#include "Writers/vtkWriteVTKHDFStructuredGrid.h"

#include <vtkDataObject.h>
#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkWriteVTKHDFStructuredGrid);

int vtkWriteVTKHDFStructuredGrid::RequestUpdateExtent(
  vtkInformation*, vtkInformationVector**, vtkInformationVector*)
{
  this->RequestShare(this->GetInputInformation());
  return 1;
}

int vtkWriteVTKHDFStructuredGrid::RequestData(
  vtkInformation*, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  return this->Run(
    [&](simhdf::Request& request)
    {
      this->Recorder.record(
        request, this->GetSettings(), this, this->GetInputTime(this->GetRequestedTime()));
      vtkDataObject::GetData(outputs)->ShallowCopy(vtkDataObject::GetData(inputs[0]));
    });
}
