#include "Testing/Unit/ScratchFolder.h"

#include "Testing/Unit/AllRanks.h"

#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace simhdf
{

ScratchFolder::ScratchFolder()
{
  const Ranks ranks = allRanks();
  std::string name = std::filesystem::temp_directory_path() / "simhdf-XXXXXX";
  if (ranks.isRoot() && mkdtemp(name.data()) == nullptr)
  {
    throw std::system_error(errno, std::generic_category(), name);
  }
  path_ = ranks.broadcast(name);
}

ScratchFolder::~ScratchFolder()
{
  const Ranks ranks = allRanks();
  ranks.checkpoint();
  if (ranks.isRoot())
  {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
}

} // namespace simhdf
