/**
 * @class vtkPencilCodeSliceReader
 * @brief Reads the Pencil Code's video slices, binary or HDF5, in their true place and shape.
 *
 *     vtkNew<vtkPencilCodeSliceReader> reader;
 *     reader->SetFileName("run");                     // or any one slice file
 *     reader->UpdateInformation();
 *     reader->GetPlaneSelection()->DisableArray("xy2");
 *     reader->UpdateTimeStep(12.5);
 *
 * A name stands for all the slices of its run. The output is a vtkPartitionedDataSetCollection with
 * a named structured grid for each selected plane. Components are joined, so uu1, uu2 and uu3 make
 * uu. Each finished frame is a step, and Reload() finds those that a live run has added.
 *
 * @sa vtkPencilReader vtkSimHDFReader
 */
#pragma once

#include "Readers/Pencil/vtkPencilReader.h"

class VTKSIMHDFREADERS_EXPORT vtkPencilCodeSliceReader : public vtkPencilReader
{
public:
  static vtkPencilCodeSliceReader* New();
  vtkTypeMacro(vtkPencilCodeSliceReader, vtkPencilReader);

  /// The planes on offer, filled in by UpdateInformation().
  vtkDataArraySelection* GetPlaneSelection() const { return this->GetBlockSelection(); }

protected:
  vtkPencilCodeSliceReader() = default;

  bool Recognizes(const simhdf::InputFile& file) const override;
  simhdf::FileSummary Summarize(const simhdf::InputFile& file) const override;
  simhdf::Outline Describe(const simhdf::FileSeries& series, const simhdf::Selection& selection,
    const simhdf::Request& request) const override;
  void Read(const simhdf::StepRequest& step, vtkDataObject* output) const override;
  std::vector<std::string> FilesInFolder(const std::string& folder) const override;
  std::vector<std::string> ChooseFiles(
    const std::vector<std::string>& files, const simhdf::Request& request) const override;
  std::string StepIdentity(const simhdf::InputFile& file, const simhdf::FileSummary& summary,
    std::size_t position) const override;
};
