/**
 * @class vtkVTKHDFWritingAlgorithm
 * @brief What the VTKHDF writer and the filter that writes have in common.
 *
 * The input is any grid, mesh, surface or set of particles, or a composite of these. Each rank asks
 * for its share of it, and all ranks must update together. An error is the same on all ranks, and
 * GetLastError gives it.
 *
 * @sa vtkVTKHDFGenericWriter, vtkWriteVTKHDF, docs/writer.md
 */
#pragma once

#include "vtkSimHDFWritersModule.h"

#include <vtkPassInputTypeAlgorithm.h>
#include <vtkSmartPointer.h>

#include <functional>
#include <memory>
#include <string>

#ifndef __VTK_WRAP__
namespace simhdf
{
class Request;
namespace pipeline
{
struct RecordSettings;
struct StepTime;
} // namespace pipeline
} // namespace simhdf
#endif

class vtkMultiProcessController;

class VTKSIMHDFWRITERS_EXPORT vtkVTKHDFWritingAlgorithm : public vtkPassInputTypeAlgorithm
{
public:
  vtkTypeMacro(vtkVTKHDFWritingAlgorithm, vtkPassInputTypeAlgorithm);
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
    FAIL,
    /// APPEND, but the first step also drops the file's steps from its own time on.
    RESTART
  };

  /// What to do about a file that is there before the first step.
  vtkSetClampMacro(ExistingFile, int, REPLACE, RESTART);
  vtkGetMacro(ExistingFile, int);

  /// Off by default. When on, an image or a rectilinear grid is stored with all its points.
  vtkSetMacro(AsStructuredGrid, bool);
  vtkGetMacro(AsStructuredGrid, bool);
  vtkBooleanMacro(AsStructuredGrid, bool);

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

  /// Has all ranks learn of a failure upstream, after which VTK would go on with only some of them.
  int ModifyRequest(vtkInformation* request, int when) override;

protected:
  vtkVTKHDFWritingAlgorithm();
  ~vtkVTKHDFWritingAlgorithm() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;

  /// Asks for this rank's share of the input, with at least `ghostLayers`.
  void RequestShare(vtkInformation* input, int ghostLayers);

#ifndef __VTK_WRAP__
  simhdf::pipeline::RecordSettings GetSettings() const;
  /// Data without a time takes `fallback` as its position.
  simhdf::pipeline::StepTime GetInputTime(double fallback);
  /// The time that the pipeline last asked of the input, or 0.
  double GetRequestedTime();
  int Run(const std::function<void(simhdf::Request&)>& work);
  /// Adds the input as it is now to the file that earlier requests have begun.
  void RecordStep(const simhdf::Request& request);
  /// Brings the input up to date, and throws if that fails on this rank.
  void UpdateInput();
#endif

  bool IsOnlyForGrids = false;
  /// Whether an update has come as far as the point at which the ranks first agree.
  bool HasReachedData = false;

private:
  vtkVTKHDFWritingAlgorithm(const vtkVTKHDFWritingAlgorithm&) = delete;
  void operator=(const vtkVTKHDFWritingAlgorithm&) = delete;

  std::string FileName;
  int MeshMode = AUTO;
  int CompressionLevel = 0;
  int ExistingFile = FAIL;
  bool AsStructuredGrid = false;
  bool IsRestored = false;
  vtkSmartPointer<vtkMultiProcessController> Controller;

  struct State;
  std::unique_ptr<State> Internal;
};
