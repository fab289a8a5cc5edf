/**
 * @class vtkVTKHDFGenericReader
 * @brief Reads VTKHDF images, rectilinear, structured and unstructured grids, and blocks of these.
 *
 *     vtkNew<vtkVTKHDFGenericReader> reader;
 *     reader->SetFileName("run.vtkhdf");
 *     reader->UpdateTimeStep(0.5);
 *
 * It takes SimHDF's files, stock VTK's and fVTKHDF's, and the output has the file's type. From
 * SimHDF's it restores the original extents, axes and names, and leaves out an array or a block
 * where its step lacked it. Ghost flags are always read. Steps that share a stored mesh or array
 * get the same object, which is read once.
 *
 * Several files, as from a restarted run, make one series.
 *
 * @sa vtkSimHDFReader
 */
#pragma once

#include "Readers/Common/vtkSimHDFReader.h"

class VTKSIMHDFREADERS_EXPORT vtkVTKHDFGenericReader : public vtkSimHDFReader
{
public:
  static vtkVTKHDFGenericReader* New();
  vtkTypeMacro(vtkVTKHDFGenericReader, vtkSimHDFReader);

protected:
  vtkVTKHDFGenericReader() { this->GridType = GRID_AS_STORED; }

  /// Files that SimHDF wrote, or that this VTK's own reader cannot open. Structured grids are left
  /// to vtkVTKHDFStructuredGridReader, so that no file has two of SimHDF's readers to choose from.
  bool Recognizes(const simhdf::InputFile& file) const override;
  simhdf::FileSummary Summarize(const simhdf::InputFile& file) const override;
  std::vector<std::string> FilesInFolder(const std::string& folder) const override;
  simhdf::Outline Describe(const simhdf::FileSeries& series, const simhdf::Selection& selection,
    const simhdf::Request& request) const override;
  std::string StepIdentity(const simhdf::InputFile& file, const simhdf::FileSummary& summary,
    std::size_t position) const override;
  std::vector<simhdf::ArrayDescription> DescribeArrays(
    const simhdf::InputFile& file, const simhdf::FileSummary& summary) const override;
  void Read(const simhdf::StepRequest& step, vtkDataObject* output) const override;
};
