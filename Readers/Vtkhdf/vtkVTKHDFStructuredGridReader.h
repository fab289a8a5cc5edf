/**
 * @class vtkVTKHDFStructuredGridReader
 * @brief Reads VTKHDF files of the type StructuredGrid, which ParaView before 6.2 cannot open.
 *
 *     vtkNew<vtkVTKHDFStructuredGridReader> reader;
 *     reader->SetFileName("run.vtkhdf");
 *     reader->UpdateTimeStep(0.5);
 *
 * It takes SimHDF's files, stock VTK's and fVTKHDF's. From SimHDF's it restores the original
 * extent, axes and names, and leaves out an array where its step lacked it. Blanking is always
 * read. Steps that share a stored mesh or array get the same object, which is read once.
 *
 * Several files, as from a restarted run, make one series.
 *
 * @sa vtkSimHDFReader
 */
#pragma once

#include "Readers/Common/vtkSimHDFReader.h"

class VTKSIMHDFREADERS_EXPORT vtkVTKHDFStructuredGridReader : public vtkSimHDFReader
{
public:
  static vtkVTKHDFStructuredGridReader* New();
  vtkTypeMacro(vtkVTKHDFStructuredGridReader, vtkSimHDFReader);

protected:
  vtkVTKHDFStructuredGridReader() = default;

  bool Recognizes(const simhdf::InputFile& file) const override;
  simhdf::FileSummary Summarize(const simhdf::InputFile& file) const override;
  std::vector<std::string> FilesInFolder(const std::string& folder) const override;
  simhdf::Outline Describe(const simhdf::FileSeries& series, const simhdf::Selection& selection,
    const simhdf::Request& request) const override;
  void Read(const simhdf::StepRequest& step, vtkDataObject* output) const override;
};
