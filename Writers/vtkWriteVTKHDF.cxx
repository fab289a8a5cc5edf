#include "Writers/vtkWriteVTKHDF.h"

#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

vtkStandardNewMacro(vtkWriteVTKHDF);

int vtkWriteVTKHDF::RequestUpdateExtent(
  vtkInformation*, vtkInformationVector**, vtkInformationVector*)
{
  const int ghostLayers = this->GetOutputInformation(0)->Get(
    vtkStreamingDemandDrivenPipeline::UPDATE_NUMBER_OF_GHOST_LEVELS());
  this->RequestShare(this->GetInputInformation(), ghostLayers);
  return 1;
}

int vtkWriteVTKHDF::RequestData(
  vtkInformation*, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  return this->Run(
    [&](simhdf::Request& request)
    {
      this->RecordStep(request);
      vtkDataObject::GetData(outputs)->ShallowCopy(vtkDataObject::GetData(inputs[0]));
    });
}
