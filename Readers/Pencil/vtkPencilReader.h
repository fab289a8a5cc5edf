/**
 * @class vtkPencilReader
 * @brief What the readers of the Pencil Code's snapshots and slices share: how a run is drawn.
 *
 * @sa vtkPencilCodeReader vtkPencilCodeSliceReader
 */
#pragma once

#include "Readers/Common/vtkSimHDFReader.h"

#ifndef __VTK_WRAP__
namespace simhdf::pencil
{
class RunCache;
struct Run;
struct ViewOptions;
} // namespace simhdf::pencil
#endif

class VTKSIMHDFREADERS_EXPORT vtkPencilReader : public vtkSimHDFReader
{
public:
  vtkAbstractTypeMacro(vtkPencilReader, vtkSimHDFReader);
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

  enum Centerings
  {
    CENTERING_POINTS,
    CENTERING_CELLS
  };

  ///@{
  /// CENTERING_CELLS makes each stored value that of a cell, and the cells fill the run's whole
  /// box. The default is CENTERING_POINTS.
  vtkSetClampMacro(Centering, int, CENTERING_POINTS, CENTERING_CELLS);
  vtkGetMacro(Centering, int);
  ///@}

  enum Bases
  {
    BASIS_CARTESIAN,
    BASIS_LOCAL
  };

  ///@{
  /// BASIS_LOCAL leaves vectors and tensors on the run's own directions, while the points keep
  /// their true shape. The default is BASIS_CARTESIAN.
  vtkSetClampMacro(Basis, int, BASIS_CARTESIAN, BASIS_LOCAL);
  vtkGetMacro(Basis, int);
  ///@}

  ///@{
  /// Where the azimuth is a full circle, repeats its first plane at its end, flagged as a copy.
  /// On by default.
  vtkSetMacro(CloseSeam, bool);
  vtkGetMacro(CloseSeam, bool);
  ///@}

  /// After UpdateInformation(), on rank 0: whether the run is drawn as a cylinder or a sphere.
  vtkGetMacro(IsCurved, bool);

protected:
  vtkPencilReader();
  ~vtkPencilReader() override;

  bool SummarizesOnAllRanks() const override { return false; }

  simhdf::pencil::ViewOptions Options() const;

  /// Emptied when a property changes, and so by Reload().
  simhdf::pencil::RunCache& Runs() const;

  /// Warns if neither the run nor the user gives the coordinate system.
  void CheckGeometry(const simhdf::StepRequest& step, const simhdf::pencil::Run& run) const;

  /// Set by Describe.
  mutable bool IsCurved = false;

private:
  int CoordinateSystem = SYSTEM_AUTO;
  int Centering = CENTERING_POINTS;
  int Basis = BASIS_CARTESIAN;
  bool CloseSeam = true;

  mutable std::unique_ptr<simhdf::pencil::RunCache> Cache;
  mutable vtkMTimeType CacheTime = 0;
};
