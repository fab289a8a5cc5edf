/**
 * @class vtkSimHDFReader
 * @brief What all of SimHDF's readers share: the series, selections, ranks and errors.
 *
 * Give a reader its files, look at what it offers, choose, and update:
 *
 *     reader->SetFileName("run/seq*.h5");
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
 * empty, on all ranks. Filters below the reader then run on that empty output.
 *
 * A format derives from this class and implements Recognizes, Summarize, Describe and Read. One
 * line in vtkSimHDFFormats.cxx then lets it be chosen by content.
 */
#pragma once

#include "vtkSimHDFReadersModule.h"

#include <vtkDataObjectAlgorithm.h>

#include <memory>
#include <string>
#include <vector>

class vtkDataArraySelection;
class vtkMultiProcessController;
class vtkStringArray;

#ifndef __VTK_WRAP__
namespace simhdf
{
class FileSeries;
class InputFile;
class Request;
class Selection;
struct ArrayDescription;
struct FileSummary;
struct Offers;
struct Outline;
struct StepRequest;
} // namespace simhdf
#endif

class VTKSIMHDFREADERS_EXPORT vtkSimHDFReader : public vtkDataObjectAlgorithm
{
public:
  vtkAbstractTypeMacro(vtkSimHDFReader, vtkDataObjectAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// The files of the series, in any order. A name may also be a folder or a shell pattern, which
  /// is looked at again after Reload(). SetFileName replaces the list with one name.
  void AddFileName(VTK_FILEPATH const char* path);
  void SetFileName(VTK_FILEPATH const char* path);
  void ClearFileNames();
  int GetNumberOfFileNames() const;
  VTK_FILEPATH const char* GetFileName(int index = 0) const;
  ///@}

  ///@{
  /// After UpdateInformation(): all the files that the names stand for; and, on rank 0, those among
  /// them that are left out because they cannot be read, with the error of each.
  vtkStringArray* GetFilesRead() const;
  vtkStringArray* GetUnreadableFiles() const;
  vtkStringArray* GetUnreadableCauses() const;
  ///@}

  /// Whether the file, or one that the folder or pattern stands for, has this reader's format. It
  /// involves no other rank.
  int CanReadFile(VTK_FILEPATH const char* path) const;

  /// Forgets all that was read, so that the next update sees the files as they are then.
  void Reload();

  ///@{
  /// The arrays on offer, filled in by UpdateInformation(). A format leaves empty what it lacks.
  vtkDataArraySelection* GetPointDataArraySelection() const;
  vtkDataArraySelection* GetCellDataArraySelection() const;
  vtkDataArraySelection* GetFieldDataArraySelection() const;
  ///@}

  /// After UpdateInformation(), on rank 0: a tuple for each array on offer, of its name, place,
  /// block, shape and type.
  vtkStringArray* GetArrayDescriptions();

  ///@{
  /// For grids: the lowest and highest of the file's point indices to read along x, y and z. They
  /// are clipped to the grid. The pair 0, -1, which is the default, stands for a whole axis.
  vtkSetVector6Macro(VOI, int);
  vtkGetVector6Macro(VOI, int);
  ///@}

  ///@{
  /// For grids: reads every nth point along x, y and z, from the low corner of the VOI.
  vtkSetVector3Macro(Stride, int);
  vtkGetVector3Macro(Stride, int);
  ///@}

  enum GridTypes
  {
    GRID_STRUCTURED,
    /// An image where the axes are straight and even, and a rectilinear grid where they are
    /// straight.
    GRID_SIMPLEST,
    /// For formats that store a type. To the others it means GRID_STRUCTURED.
    GRID_AS_STORED
  };

  ///@{
  /// For grids. The default is GRID_STRUCTURED, which always gives a vtkStructuredGrid.
  vtkSetClampMacro(GridType, int, GRID_STRUCTURED, GRID_AS_STORED);
  vtkGetMacro(GridType, int);
  ///@}

  ///@{
  /// After UpdateInformation(), in words: the grid's size before VOI and Stride, and where its
  /// points come from. Empty where they do not apply.
  const char* GetFullSize() const;
  const char* GetPointsSource() const;
  ///@}

  /// After UpdateInformation(): whether there is a grid, to which VOI, Stride and GridType apply.
  bool GetHasGrid() const;

  /// Whether the steps are numbered, since the files have no times that tell them apart.
  bool GetTimesArePositions() const;

  ///@{
  /// A writer that appends numbered steps puts them after the file's last. With this on, they keep
  /// their numbers, as times do. Off by default.
  vtkSetMacro(KeepStepNumbers, bool);
  vtkGetMacro(KeepStepNumbers, bool);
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
  virtual bool Recognizes(const simhdf::InputFile& file) const = 0;

  /// Says what one file holds, or throws to have it left out. It runs for every file, so it is
  /// brief.
  virtual simhdf::FileSummary Summarize(const simhdf::InputFile& file) const = 0;

  /// Decides the type and extent of the output. It runs on rank 0.
  virtual simhdf::Outline Describe(const simhdf::FileSeries& series,
    const simhdf::Selection& selection, const simhdf::Request& request) const = 0;

  /// Fills `output`, which has the type that Describe gave. It may throw on any rank.
  virtual void Read(const simhdf::StepRequest& step, vtkDataObject* output) const = 0;

  /// The files that a folder stands for; see `firstMatches`. By default its *.h5, or else *.hdf5.
  virtual std::vector<std::string> FilesInFolder(const std::string& folder) const;

  /// Those of the named files that are to be scanned; by default all. It runs on rank 0.
  virtual std::vector<std::string> ChooseFiles(
    const std::vector<std::string>& files, const simhdf::Request& request) const;

  /// False for a format whose Summarize opens many files or arrays. Then only rank 0 gets a true
  /// summary in Read, and must tell the others what they need.
  virtual bool SummarizesOnAllRanks() const { return true; }

  /// For offers that depend on the reader's properties or on the whole series. It gets those of the
  /// summaries, on rank 0.
  virtual void ReviseOffers(
    const simhdf::FileSeries& series, simhdf::Offers& offers, simhdf::Offers& offByDefault) const;

  /// For a file that its writer extends while it is read: a text that differs whenever the step's
  /// values or their places in the file do. A read during which the file changes is made again,
  /// unless this is not empty and is the same before and after. By default it is empty.
  virtual std::string StepIdentity(
    const simhdf::InputFile& file, const simhdf::FileSummary& summary, std::size_t position) const;

  /// The arrays of one file, for a listing. By default it gives only their names and places.
  virtual std::vector<simhdf::ArrayDescription> DescribeArrays(
    const simhdf::InputFile& file, const simhdf::FileSummary& summary) const;

  /// On rank 0, after a scan.
  const simhdf::FileSeries& GetSeries() const;
  simhdf::Selection GetSelection() const;

  /// The meshes or groups on offer.
  vtkDataArraySelection* GetBlockSelection() const;

  int RequestDataObject(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

  int VOI[6] = {0, -1, 0, -1, 0, -1};
  int Stride[3] = {1, 1, 1};
  int GridType = GRID_STRUCTURED;
  bool KeepStepNumbers = false;

private:
  std::vector<std::string> Expand(const std::vector<std::string>& names) const;
  void Scan(const simhdf::Request& request);
  void ReadStep(const simhdf::Request& request, vtkInformation* outInfo);

  struct State;
  std::unique_ptr<State> Internal;
};
