/**
 * @class vtkWriteVTKHDFStructuredGrid
 * @brief Passes a grid on, and adds each step that it sees to one VTKHDF StructuredGrid file.
 *
 * @code{.py}
 * recorder = vtkWriteVTKHDFStructuredGrid()
 * recorder.SetInputConnection(source.GetOutputPort())
 * recorder.SetFileName("run.vtkhdf")
 * for time in (0.0, 2.0, 1.0):
 *     recorder.UpdateTimeStep(time)
 * @endcode
 *
 * Steps are keyed by time, so they may come in any order and any number of times. The file is
 * complete after each. ExistingFile is FAIL by default.
 *
 * @sa vtkVTKHDFStructuredGridAlgorithm for the settings.
 */
#pragma once

#include "vtkVTKHDFStructuredGridAlgorithm.h"

class VTKSIMHDFWRITERS_EXPORT vtkWriteVTKHDFStructuredGrid : public vtkVTKHDFStructuredGridAlgorithm
{
public:
  static vtkWriteVTKHDFStructuredGrid* New();
  vtkTypeMacro(vtkWriteVTKHDFStructuredGrid, vtkVTKHDFStructuredGridAlgorithm);

protected:
  vtkWriteVTKHDFStructuredGrid() = default;
  ~vtkWriteVTKHDFStructuredGrid() override = default;

  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkWriteVTKHDFStructuredGrid(const vtkWriteVTKHDFStructuredGrid&) = delete;
  void operator=(const vtkWriteVTKHDFStructuredGrid&) = delete;
};
