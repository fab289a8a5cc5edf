/**
 * @class vtkSimHDFReader
 * @brief What all of SimHDF's readers share: the series, selections, ranks and errors.
 *
 * Give a reader its files, look at what it offers, choose, and update:
 *
 *     reader->AddFileName("seq000000.h5");
 *     reader->AddFileName("seq000001.h5");
 *     reader->UpdateInformation();
 *     reader->GetPointDataArraySelection()->DisableArray("Velocity");
 *     reader->UpdateTimeStep(0.5);
 *
 * Steps are ordered by their stored times. No file stays open between requests.
 *
 * With several ranks, all of them update together: rank 0 scans the files and tells the others, and
 * each reads the piece that has its number. To read on one rank alone, set a null controller.
 *
 * A failure on any rank gives one error message, empty output, and a GetLastError() that is not
 * empty, on all ranks.
 *
 * A format derives from this class and implements its four protected steps.
 */
#pragma once

#include "vtkSimHDFReadersModule.h"

#include <vtkDataObjectAlgorithm.h>

#include <memory>

class vtkDataArraySelection;
class vtkMultiProcessController;

#ifndef __VTK_WRAP__
namespace simhdf
{
class FileSeries;
class Request;
class Selection;
struct FileSummary;
struct Offers;
struct Outline;
struct StepRequest;
namespace h5
{
class Group;
}
} // namespace simhdf
#endif

class VTKSIMHDFREADERS_EXPORT vtkSimHDFReader : public vtkDataObjectAlgorithm
{
public:
  vtkAbstractTypeMacro(vtkSimHDFReader, vtkDataObjectAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// The files of the series, in any order. SetFileName replaces the list with one file.
  void AddFileName(VTK_FILEPATH const char* path);
  void SetFileName(VTK_FILEPATH const char* path);
  void ClearFileNames();
  int GetNumberOfFileNames() const;
  VTK_FILEPATH const char* GetFileName(int index = 0) const;
  ///@}

  /// Whether the file's content is this reader's format. It involves no other rank.
  int CanReadFile(VTK_FILEPATH const char* path) const;

  /// Forgets all that was read, so that the next update sees the files as they are then.
  void Reload();

  ///@{
  /// The arrays on offer, filled in by UpdateInformation(). A format leaves empty what it lacks.
  vtkDataArraySelection* GetPointDataArraySelection() const;
  vtkDataArraySelection* GetCellDataArraySelection() const;
  vtkDataArraySelection* GetFieldDataArraySelection() const;
  ///@}

  /// Why the last request failed; empty after success.
  const char* GetLastError() const;

  ///@{
  /// The ranks that read together. The default is the global controller.
  void SetController(vtkMultiProcessController* controller);
  vtkMultiProcessController* GetController() const;
  ///@}

  vtkMTimeType GetMTime() override;

  vtkSimHDFReader(const vtkSimHDFReader&) = delete;
  void operator=(const vtkSimHDFReader&) = delete;

protected:
  vtkSimHDFReader();
  ~vtkSimHDFReader() override;

  /// Whether the file is of this format. Throwing means no.
  virtual bool Recognizes(const simhdf::h5::Group& root) const = 0;

  /// Says what one file holds, or throws to have it left out. It runs for every file, so it is
  /// brief.
  virtual simhdf::FileSummary Summarize(const simhdf::h5::Group& root) const = 0;

  /// Decides the type and extent of the output. It runs on rank 0.
  virtual simhdf::Outline Describe(const simhdf::FileSeries& series,
    const simhdf::Selection& selection, const simhdf::Request& request) const = 0;

  /// Fills `output`, which has the type that Describe gave. It may throw on any rank.
  virtual void Read(const simhdf::StepRequest& step, vtkDataObject* output) const = 0;

  /// The names on offer that start switched off. It runs on rank 0.
  virtual simhdf::Offers OffByDefault(const simhdf::FileSeries& series) const;

  /// The meshes or groups on offer.
  vtkDataArraySelection* GetBlockSelection() const;

  int RequestDataObject(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  void Scan(const simhdf::Request& request);
  void ReadStep(const simhdf::Request& request, vtkInformation* outInfo);

  struct State;
  std::unique_ptr<State> Internal;
};
