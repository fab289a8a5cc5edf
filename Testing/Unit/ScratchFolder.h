#pragma once

#include <filesystem>
#include <string>

namespace simhdf
{

/// An empty folder that all ranks share, removed with its content at the end of the scope.
/// Every rank must construct and destroy it together.
///
///     const ScratchFolder scratch;
///     const std::string path = scratch / "grid.vtkhdf";
class ScratchFolder
{
public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ / name; }

private:
  std::filesystem::path path_;
};

} // namespace simhdf
