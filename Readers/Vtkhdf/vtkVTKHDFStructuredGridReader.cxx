#include "Readers/Vtkhdf/vtkVTKHDFStructuredGridReader.h"

#include "Readers/Vtkhdf/StepReading.h"

#include <vtkObjectFactory.h>
#include <vtkStructuredGrid.h>

using namespace simhdf;

vtkStandardNewMacro(vtkVTKHDFStructuredGridReader);

bool vtkVTKHDFStructuredGridReader::Recognizes(const h5::Group& root) const
{
  return vtkhdf::typeOf(root) == vtkhdf::gridType;
}

FileSummary vtkVTKHDFStructuredGridReader::Summarize(const h5::Group& root) const
{
  vtkhdf::Contents contents = vtkhdf::readContents(root);
  FileSummary summary;
  summary.times = contents.times;
  summary.onlyGrows = contents.format > 0;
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

Outline vtkVTKHDFStructuredGridReader::Describe(
  const FileSeries& series, const Selection&, const Request&) const
{
  Outline outline{VTK_STRUCTURED_GRID, {}};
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
