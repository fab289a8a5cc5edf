/**
 * @class vtkVTKHDFStructuredGridAlgorithm
 * @brief What the VTKHDF StructuredGrid writer and the filter that writes have in common.
 *
 * The input is a structured, rectilinear or image grid, or a composite of the pieces of one. Each
 * rank asks for its share of the whole grid, and all ranks must update together. An error is the
 * same on all ranks, and GetLastError gives it.
 *
 * @sa vtkVTKHDFStructuredGridWriter, vtkWriteVTKHDFStructuredGrid, docs/writer.md
 */
#pragma once

#include "vtkSimHDFWritersModule.h"

#include <vtkPassInputTypeAlgorithm.h>
#include <vtkSmartPointer.h>

#include <string>

#ifndef __VTK_WRAP__
#include "Writers/Pipeline/Recorder.h"
#endif

class vtkMultiProcessController;

class VTKSIMHDFWRITERS_EXPORT vtkVTKHDFStructuredGridAlgorithm : public vtkPassInputTypeAlgorithm
{
public:
  vtkTypeMacro(vtkVTKHDFStructuredGridAlgorithm, vtkPassInputTypeAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkSetStdStringFromCharMacro(FileName);
  vtkGetCharFromStdStringMacro(FileName);

  enum MeshModes
  {
    AUTO,
    STATIC,
    FIXED,
    MOVING
  };

  /**
   * AUTO, the default, stores the mesh again when it has changed, and MOVING for every step. FIXED
   * stores it once, and fails if it moves. STATIC writes the current step alone.
   */
  vtkSetClampMacro(MeshMode, int, AUTO, MOVING);
  vtkGetMacro(MeshMode, int);

  /// 0, the default, for none; 1, the fastest, to 9.
  vtkSetClampMacro(CompressionLevel, int, 0, 9);
  vtkGetMacro(CompressionLevel, int);

  enum ExistingFileModes
  {
    REPLACE,
    APPEND,
    FAIL
  };

  /// What to do about a file that is there before the first step.
  vtkSetClampMacro(ExistingFile, int, REPLACE, FAIL);
  vtkGetMacro(ExistingFile, int);

  /// The ranks that write together; the global controller's by default.
  void SetController(vtkMultiProcessController* controller);
  vtkMultiProcessController* GetController();

  /// Empty after a success.
  const char* GetLastError();

  /**
   * For ParaView. An object that hears `true` before it has an input is being restored from a state
   * file, and appends to its first file whatever ExistingFile is.
   */
  void SetInitialized(bool initialized);

protected:
  vtkVTKHDFStructuredGridAlgorithm();
  ~vtkVTKHDFStructuredGridAlgorithm() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;

  /// Asks for this rank's share of the whole grid.
  void RequestShare(vtkInformation* input);

#ifndef __VTK_WRAP__
  simhdf::pipeline::RecordSettings GetSettings() const;
  /// Data without a time takes `fallback` as its position.
  simhdf::pipeline::StepTime GetInputTime(double fallback);
  /// The time that the pipeline last asked of the input, or 0.
  double GetRequestedTime();
  int Run(const std::function<void(simhdf::Request&)>& work);

  simhdf::pipeline::Recorder Recorder;
#endif

private:
  vtkVTKHDFStructuredGridAlgorithm(const vtkVTKHDFStructuredGridAlgorithm&) = delete;
  void operator=(const vtkVTKHDFStructuredGridAlgorithm&) = delete;

  std::string FileName;
  int MeshMode = AUTO;
  int CompressionLevel = 0;
  int ExistingFile = FAIL;
  bool IsRestored = false;
  vtkSmartPointer<vtkMultiProcessController> Controller;
#ifndef __VTK_WRAP__
  simhdf::RequestOutcome Outcome;
#endif
};
