/**
 * @class vtkVTKHDFStructuredGridWriter
 * @brief Writes all the steps of a grid, from all ranks, to one VTKHDF StructuredGrid file.
 *
 * @code{.py}
 * writer = vtkVTKHDFStructuredGridWriter()
 * writer.SetInputConnection(reader.GetOutputPort())
 * writer.SetFileName("run.vtkhdf")
 * if not writer.Write():
 *     print(writer.GetLastError())
 * @endcode
 *
 * ExistingFile is REPLACE by default, and the old file then stays until the new one is whole. In
 * every other case the file is complete after each step.
 *
 * @sa vtkVTKHDFStructuredGridAlgorithm for the other settings.
 */
#pragma once

#include "vtkVTKHDFStructuredGridAlgorithm.h"

class VTKSIMHDFWRITERS_EXPORT vtkVTKHDFStructuredGridWriter
  : public vtkVTKHDFStructuredGridAlgorithm
{
public:
  static vtkVTKHDFStructuredGridWriter* New();
  vtkTypeMacro(vtkVTKHDFStructuredGridWriter, vtkVTKHDFStructuredGridAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  /// On by default. When off, only the current step is written.
  vtkSetMacro(WriteAllTimeSteps, bool);
  vtkGetMacro(WriteAllTimeSteps, bool);
  vtkBooleanMacro(WriteAllTimeSteps, bool);

  /// Off by default. When on, each Write adds the current step to one file, as an extractor needs.
  vtkSetMacro(CollectSteps, bool);
  vtkGetMacro(CollectSteps, bool);
  vtkBooleanMacro(CollectSteps, bool);

  /// Writes even if nothing has changed. Gives 1 for success and 0 for failure.
  int Write();

protected:
  vtkVTKHDFStructuredGridWriter();
  ~vtkVTKHDFStructuredGridWriter() override = default;

  int RequestDataObject(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkVTKHDFStructuredGridWriter(const vtkVTKHDFStructuredGridWriter&) = delete;
  void operator=(const vtkVTKHDFStructuredGridWriter&) = delete;

#ifndef __VTK_WRAP__
  /// Empty if only the current step is to be written.
  std::vector<double> GetTimesToWrite();
  void WriteFile(const simhdf::Request& request);
  [[noreturn]] void FailForInput();
#endif

  bool WriteAllTimeSteps = true;
  bool CollectSteps = false;
  bool HasReachedData = false;
};
