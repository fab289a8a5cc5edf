/**
 * @class vtkWriteVTKHDF
 * @brief Passes any dataset on, and adds each step that it sees to one VTKHDF file.
 *
 * @code{.py}
 * recorder = vtkWriteVTKHDF()
 * recorder.SetInputConnection(source.GetOutputPort())
 * recorder.SetFileName("run.vtkhdf")
 * for time in (0.0, 2.0, 1.0):
 *     recorder.UpdateTimeStep(time)
 * @endcode
 *
 * Steps are keyed by time, so they may come in any order and any number of times. The file is
 * complete after each. ExistingFile is FAIL by default.
 *
 * @sa vtkVTKHDFWritingAlgorithm for the settings.
 */
#pragma once

#include "vtkVTKHDFWritingAlgorithm.h"

class VTKSIMHDFWRITERS_EXPORT vtkWriteVTKHDF : public vtkVTKHDFWritingAlgorithm
{
public:
  static vtkWriteVTKHDF* New();
  vtkTypeMacro(vtkWriteVTKHDF, vtkVTKHDFWritingAlgorithm);

protected:
  vtkWriteVTKHDF() = default;
  ~vtkWriteVTKHDF() override = default;

  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkWriteVTKHDF(const vtkWriteVTKHDF&) = delete;
  void operator=(const vtkWriteVTKHDF&) = delete;
};
