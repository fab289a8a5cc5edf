#include "Testing/Unit/ScratchFolder.h"

#include <vtkMultiProcessController.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace simhdf
{

ScratchFolder::ScratchFolder()
{
  auto* controller = vtkMultiProcessController::GetGlobalController();
  std::string name = std::filesystem::temp_directory_path() / "simhdf-XXXXXX";
  if (controller->GetLocalProcessId() == 0 && mkdtemp(name.data()) == nullptr)
  {
    throw std::system_error(errno, std::generic_category(), name);
  }
  controller->Broadcast(name.data(), static_cast<vtkIdType>(name.size()), 0);
  path_ = name;
}

ScratchFolder::~ScratchFolder()
{
  auto* controller = vtkMultiProcessController::GetGlobalController();
  controller->Barrier();
  if (controller->GetLocalProcessId() == 0)
  {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
}

} // namespace simhdf
