#include "Readers/Pencil/vtkPencilReader.h"

#include "Readers/Common/StepRequest.h"
#include "Readers/Pencil/Run/RunCache.h"
#include "Readers/Pencil/View.h"

#include <filesystem>

using namespace simhdf;

vtkPencilReader::vtkPencilReader() = default;
vtkPencilReader::~vtkPencilReader() = default;

void vtkPencilReader::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "CoordinateSystem: " << this->CoordinateSystem << '\n';
  os << indent << "Centering: " << this->Centering << '\n';
  os << indent << "Basis: " << this->Basis << '\n';
  os << indent << "CloseSeam: " << this->CloseSeam << '\n';
}

pencil::ViewOptions vtkPencilReader::Options() const
{
  constexpr std::array<std::optional<pencil::System>, 4> systems{std::nullopt,
    pencil::System::Cartesian, pencil::System::Cylindrical, pencil::System::Spherical};
  pencil::ViewOptions options;
  options.system = systems.at(this->CoordinateSystem);
  options.closeSeam = this->CloseSeam;
  options.asCells = this->Centering == CENTERING_CELLS;
  options.localBasis = this->Basis == BASIS_LOCAL;
  return options;
}

pencil::RunCache& vtkPencilReader::Runs() const
{
  if (!this->Cache || this->CacheTime != this->MTime.GetMTime())
  {
    this->Cache = std::make_unique<pencil::RunCache>();
    this->CacheTime = this->MTime.GetMTime();
  }
  return *this->Cache;
}

void vtkPencilReader::CheckGeometry(const StepRequest& step, const pencil::Run& run) const
{
  if (!run.geometry && this->CoordinateSystem == SYSTEM_AUTO)
  {
    step.request.warn("no param.nml with COORD_SYSTEM is in \"" +
      std::filesystem::absolute(step.step.path).parent_path().string() +
      "\" or the folder above, so the run is shown as stored; set CoordinateSystem if it is "
      "cylindrical or spherical");
  }
}
