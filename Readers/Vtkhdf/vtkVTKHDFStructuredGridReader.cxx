#include "Readers/Vtkhdf/vtkVTKHDFStructuredGridReader.h"

#include "Readers/Vtkhdf/StepReading.h"

#include <vtkObjectFactory.h>
#include <vtkStructuredGrid.h>

using namespace simhdf;

vtkStandardNewMacro(vtkVTKHDFStructuredGridReader);

bool vtkVTKHDFStructuredGridReader::Recognizes(const InputFile& file) const
{
  return vtkhdf::typeOf(file.root()) == vtkhdf::gridType;
}

FileSummary vtkVTKHDFStructuredGridReader::Summarize(const InputFile& file) const
{
  vtkhdf::Contents contents = vtkhdf::readContents(file.root());
  FileSummary summary;
  summary.times = contents.times;
  for (const vtkhdf::Array& array : contents.arrays)
  {
    if (const std::optional<Offer> kind = vtkhdf::offerOf(array))
    {
      summary.offers[*kind].push_back(shownName(array.name));
    }
  }
  summary.layout = std::move(contents);
  return summary;
}

Paths vtkVTKHDFStructuredGridReader::FilesInFolder(const std::string& folder) const
{
  return firstMatches(folder, {"*.vtkhdf", "*.hdf"});
}

Outline vtkVTKHDFStructuredGridReader::Describe(
  const FileSeries& series, const Selection&, const Request&) const
{
  Outline outline;
  outline.dataType = VTK_STRUCTURED_GRID;
  for (const FileSeries::File& file : series.files())
  {
    outline.include(file.summary->layoutAs<vtkhdf::Contents>().grid.extent, file.path);
  }
  return outline;
}

void vtkVTKHDFStructuredGridReader::Read(const StepRequest& step, vtkDataObject* output) const
{
  vtkhdf::readStep(
    step, step.summary.layoutAs<vtkhdf::Contents>(), vtkStructuredGrid::SafeDownCast(output));
}
