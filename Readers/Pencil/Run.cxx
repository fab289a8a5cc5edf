#include "Readers/Pencil/Run.h"

#include "Library/Base/Error.h"
#include "Library/Base/Limits.h"
#include "Readers/Pencil/Namelist.h"

#include <filesystem>
#include <fstream>

namespace simhdf::pencil
{
namespace
{

namespace fs = std::filesystem;

std::string contentOf(const std::string& path)
{
  if (fs::file_size(path) > limits::namelistBytes)
  {
    throw Error(path, "", text("is larger than the limit of ", limits::namelistBytes, " bytes"));
  }
  std::ifstream file(path);
  if (!file)
  {
    throw Error(path, "", "cannot be read (" + systemMessage(errno) + ")");
  }
  return {std::istreambuf_iterator<char>(file), {}};
}

System systemIn(const Namelist& settings, const std::string& path)
{
  const std::vector<std::string> values = settings.values("coord_system");
  // Pencil cuts the name to nine letters.
  const std::string name = values.empty() ? "cartesian" : lowerCase(values.front()).substr(0, 9);
  if (name == "spherical" || name == "cylindric")
  {
    return name == "spherical" ? System::Spherical : System::Cylindrical;
  }
  if (name != "cartesian" && name != "pipeflows")
  {
    throw Error(path, "COORD_SYSTEM", "is \"" + name + "\", which is not supported");
  }
  return System::Cartesian;
}

} // namespace

std::optional<std::string> findRunFile(const std::string& snapshot, const std::string& name)
{
  // The snapshot, or its folder, may be a link into scratch space or out of it.
  std::error_code unreadable;
  for (const fs::path& file :
    {fs::absolute(snapshot).lexically_normal(), fs::canonical(snapshot, unreadable)})
  {
    for (const fs::path& folder : {file.parent_path(), file.parent_path().parent_path()})
    {
      if (!folder.empty() && fs::is_regular_file(folder / name, unreadable))
      {
        return (folder / name).string();
      }
    }
  }
  return std::nullopt;
}

std::optional<Run> findRun(const std::string& snapshot)
{
  const std::optional<std::string> path = findRunFile(snapshot, "param.nml");
  if (!path)
  {
    return std::nullopt;
  }
  const Namelist settings(contentOf(*path));
  if (settings.logical("lyinyang"))
  {
    throw Error(*path, "LYINYANG",
      "says that this is a Yin-Yang run, whose snapshots have no place for its second patch");
  }
  if (settings.values("coord_system").empty() && settings.values("lperi").empty())
  {
    return std::nullopt;
  }
  return Run{systemIn(settings, *path),
    {settings.logical("lperi", 0), settings.logical("lperi", 1), settings.logical("lperi", 2)}};
}

} // namespace simhdf::pencil
