/**
 * @class vtkPencilCodeReader
 * @brief Reads the Pencil Code's snapshots and particles, binary or HDF5, in their true shape.
 *
 *     vtkNew<vtkPencilCodeReader> reader;
 *     reader->SetFileName("run");                     // or "run/data/proc0/VAR2"
 *     reader->UpdateInformation();
 *     reader->GetPointDataArraySelection()->EnableArray("bb");
 *     reader->Update();
 *
 * A name may be a run's folder or its `data`, which stand for the full snapshots VAR<n>, or any
 * rank's file of a snapshot. Snapshots give a grid, and particle files give the vertices of a
 * vtkUnstructuredGrid. Components are joined under Pencil's names, so ux, uy and uz make uu. The
 * sizes of the code units, and a shearing box's deltay, are field data.
 *
 * bb, jj, rho, TT, pp and curl_<vector> are derived as the solver does, and are off by default. One
 * that cannot be derived rightly for the run gives an error that says why.
 *
 * @sa vtkPencilReader vtkSimHDFReader
 */
#pragma once

#include "Readers/Pencil/vtkPencilReader.h"

class VTKSIMHDFREADERS_EXPORT vtkPencilCodeReader : public vtkPencilReader
{
public:
  static vtkPencilCodeReader* New();
  vtkTypeMacro(vtkPencilCodeReader, vtkPencilReader);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// Keeps the stored ghost zones, flagged as ghosts. Off by default.
  vtkSetMacro(GhostZones, bool);
  vtkGetMacro(GhostZones, bool);
  ///@}

protected:
  vtkPencilCodeReader() = default;

  bool Recognizes(const simhdf::InputFile& file) const override;
  simhdf::FileSummary Summarize(const simhdf::InputFile& file) const override;
  simhdf::Outline Describe(const simhdf::FileSeries& series, const simhdf::Selection& selection,
    const simhdf::Request& request) const override;
  void Read(const simhdf::StepRequest& step, vtkDataObject* output) const override;
  std::vector<std::string> FilesInFolder(const std::string& folder) const override;
  std::vector<std::string> ChooseFiles(
    const std::vector<std::string>& files, const simhdf::Request& request) const override;
  std::vector<simhdf::ArrayDescription> DescribeArrays(
    const simhdf::InputFile& file, const simhdf::FileSummary& summary) const override;

private:
  simhdf::pencil::ViewOptions SnapshotOptions() const;

  bool GhostZones = false;
};
