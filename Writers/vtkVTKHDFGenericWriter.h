/**
 * @class vtkVTKHDFGenericWriter
 * @brief Writes all the steps of any dataset, from all ranks, to one VTKHDF file.
 *
 * @code{.py}
 * writer = vtkVTKHDFGenericWriter()
 * writer.SetInputConnection(reader.GetOutputPort())
 * writer.SetFileName("run.vtkhdf")
 * if not writer.Write():
 *     print(writer.GetLastError())
 * @endcode
 *
 * ExistingFile is REPLACE by default, and the old file then stays until the new one is whole. In
 * every other case the file is complete after each step.
 *
 * @sa vtkVTKHDFWritingAlgorithm for the other settings.
 */
#pragma once

#include "vtkVTKHDFWritingAlgorithm.h"

#include <vector>

class VTKSIMHDFWRITERS_EXPORT vtkVTKHDFGenericWriter : public vtkVTKHDFWritingAlgorithm
{
public:
  static vtkVTKHDFGenericWriter* New();
  vtkTypeMacro(vtkVTKHDFGenericWriter, vtkVTKHDFWritingAlgorithm);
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
  vtkVTKHDFGenericWriter();
  ~vtkVTKHDFGenericWriter() override = default;

  int RequestDataObject(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  vtkVTKHDFGenericWriter(const vtkVTKHDFGenericWriter&) = delete;
  void operator=(const vtkVTKHDFGenericWriter&) = delete;

#ifndef __VTK_WRAP__
  /// Empty if only the current step is to be written.
  std::vector<double> GetTimesToWrite();
  void WriteFile(const simhdf::Request& request);
  /// False if a composite that began as one grid has turned out to be blocks.
  bool WriteSteps(const simhdf::Request& request, const simhdf::pipeline::RecordSettings& settings,
    const std::vector<double>& times);
#endif

  bool WriteAllTimeSteps = true;
  bool CollectSteps = false;
};
