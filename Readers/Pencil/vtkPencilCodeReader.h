/**
 * @class vtkPencilCodeReader
 * @brief Reads the Pencil Code's HDF5 snapshots and particles in their true shape.
 *
 *     vtkNew<vtkPencilCodeReader> reader;
 *     reader->SetFileName("data/allprocs/VAR2.h5");
 *     reader->UpdateInformation();
 *     reader->GetPointDataArraySelection()->EnableArray("curl_aa");
 *     reader->Update();
 *
 * Snapshots, in Pencil's own layout or the chunked-indexed one, give a vtkStructuredGrid. Particle
 * files give the vertices of a vtkUnstructuredGrid. Components are joined under Pencil's names, so
 * ux, uy and uz make uu. Points, vectors and tensors are Cartesian, whatever the run's coordinates.
 * The sizes of the code units are field data.
 *
 * curl_aa and curl_uu are derived with Pencil's sixth-order differences, and are off by default.
 *
 * @sa vtkSimHDFReader
 */
#pragma once

#include "Readers/Common/vtkSimHDFReader.h"

#ifndef __VTK_WRAP__
namespace simhdf::pencil
{
struct ViewOptions;
}
#endif

class VTKSIMHDFREADERS_EXPORT vtkPencilCodeReader : public vtkSimHDFReader
{
public:
  static vtkPencilCodeReader* New();
  vtkTypeMacro(vtkPencilCodeReader, vtkSimHDFReader);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum CoordinateSystems
  {
    SYSTEM_AUTO,
    SYSTEM_CARTESIAN,
    SYSTEM_CYLINDRICAL,
    SYSTEM_SPHERICAL
  };

  ///@{
  /// SYSTEM_AUTO, the default, follows the `param.nml` beside the files or in the folder above.
  /// SYSTEM_CARTESIAN shows any run as it is stored.
  vtkSetClampMacro(CoordinateSystem, int, SYSTEM_AUTO, SYSTEM_SPHERICAL);
  vtkGetMacro(CoordinateSystem, int);
  ///@}

  ///@{
  /// Where the azimuth is a full circle, repeats its first plane at its end, flagged as a copy.
  /// On by default.
  vtkSetMacro(CloseSeam, bool);
  vtkGetMacro(CloseSeam, bool);
  ///@}

  ///@{
  /// Keeps the stored ghost zones, flagged as ghosts. Off by default.
  vtkSetMacro(GhostZones, bool);
  vtkGetMacro(GhostZones, bool);
  ///@}

protected:
  vtkPencilCodeReader() = default;

  bool Recognizes(const simhdf::InputFile& file) const override;
  simhdf::FileSummary Summarize(const simhdf::InputFile& file) const override;
  std::vector<std::string> FilesInFolder(const std::string& folder) const override;
  simhdf::Outline Describe(const simhdf::FileSeries& series, const simhdf::Selection& selection,
    const simhdf::Request& request) const override;
  void Read(const simhdf::StepRequest& step, vtkDataObject* output) const override;

private:
  simhdf::pencil::ViewOptions Options() const;

  int CoordinateSystem = SYSTEM_AUTO;
  bool CloseSeam = true;
  bool GhostZones = false;
};
