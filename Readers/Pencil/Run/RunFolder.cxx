#include "Readers/Pencil/Run/RunFolder.h"

#include "Library/Base/Error.h"
#include "Library/System/FileStamp.h"
#include "Readers/Common/InputFile.h"
#include "Readers/Pencil/Run/TextFile.h"

#include <map>

namespace simhdf::pencil
{
namespace
{

namespace fs = std::filesystem;

bool exists(const fs::path& path, const char* name)
{
  return os::FileStamp::of(path / name).exists();
}

/// VAR3 for both VAR3 and VAR3.h5, as the run's lists name it.
std::string listedName(const fs::path& file)
{
  return file.extension() == ".h5" ? file.stem() : file.filename();
}

bool isInsideData(const fs::path& folder)
{
  const std::string name = folder.filename();
  return name == "allprocs" || name == "slices" || numberAfter("proc", name);
}

fs::path absoluteFolder(const fs::path& folder)
{
  return (fs::absolute(folder) / "").lexically_normal().parent_path();
}

/// Whether Pencil has entered the snapshot in its list, which it does when all ranks have written.
bool isListed(const fs::path& file)
{
  const fs::path list =
    file.parent_path() / (seriesOf(file) == Series::Full ? "varN.list" : "varN_down.list");
  if (!os::FileStamp::of(list).exists())
  {
    return false;
  }
  const TextFile content = TextFile::read(list);
  const auto lines = content.lines();
  return std::any_of(
    lines.begin(), lines.end(), [&](const auto& words) { return words[0] == listedName(file); });
}

} // namespace

Series seriesOf(const fs::path& file)
{
  const std::string name = listedName(file);
  if (numberAfter("VAR", name))
  {
    return Series::Full;
  }
  if (numberAfter("VARd", name))
  {
    return Series::Downsampled;
  }
  if (numberAfter("PVAR", name) || name == "pvar" || name == "pvar.dat")
  {
    return Series::Particles;
  }
  // With lbackup_snap there are also var.dat.bck and var.h5.bck.
  return name == "var" || name.rfind("var.", 0) == 0 ? Series::Restart : Series::Other;
}

std::optional<Index> rankOf(const fs::path& file)
{
  return numberAfter("proc", file.parent_path().filename().string());
}

std::string fileOfRank(const fs::path& file, Index rank)
{
  return file.parent_path().parent_path() / ("proc" + std::to_string(rank)) / file.filename();
}

fs::path placeInRun(const std::string& file)
{
  fs::path given = fs::absolute(file).lexically_normal();
  if (isInsideData(given.parent_path()))
  {
    return given;
  }
  std::error_code unreadable;
  const fs::path target = fs::canonical(given, unreadable);
  return isInsideData(target.parent_path()) ? target : given;
}

std::optional<std::string> findRunFile(const std::string& file, const std::string& name)
{
  // The file, or its folder, may be a link into scratch space or out of it.
  std::error_code unreadable;
  for (const bool followsLinks : {false, true})
  {
    const fs::path path =
      followsLinks ? fs::canonical(file, unreadable) : fs::absolute(file).lexically_normal();
    for (const fs::path& folder : {path.parent_path(), path.parent_path().parent_path()})
    {
      if (!folder.empty() && fs::is_regular_file(folder / name, unreadable))
      {
        return (folder / name).string();
      }
    }
  }
  return std::nullopt;
}

std::vector<std::string> namesIn(const fs::path& folder)
{
  std::vector<std::string> names;
  std::error_code unreadable;
  for (fs::directory_iterator entry(folder, unreadable); entry != fs::directory_iterator();
       entry.increment(unreadable))
  {
    names.push_back(entry->path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

fs::path dataFolderOf(const fs::path& folder)
{
  const fs::path given = absoluteFolder(folder);
  if (isInsideData(given))
  {
    return given.parent_path();
  }
  return exists(given, "data") && !exists(given, "param.nml") ? given / "data" : given;
}

std::vector<fs::path> foldersOfFiles(const fs::path& data)
{
  std::map<Index, fs::path> byRank;
  for (const std::string& name : namesIn(data))
  {
    if (const std::optional<Index> rank = numberAfter("proc", name))
    {
      byRank[*rank] = data / name;
    }
  }
  std::vector<fs::path> folders{data / "allprocs"};
  for (const auto& [rank, folder] : byRank)
  {
    folders.push_back(folder);
  }
  folders.push_back(data);
  return folders;
}

std::vector<std::string> snapshotsIn(const std::string& folder)
{
  const fs::path given = absoluteFolder(folder);
  // Every rank's folder is listed, so that a snapshot whose first files are lost is noticed.
  const std::vector<fs::path> places =
    isInsideData(given) ? std::vector{given} : foldersOfFiles(dataFolderOf(given));
  std::map<Index, std::string> numbered;
  std::vector<std::string> restart;
  for (const fs::path& place : places)
  {
    for (const std::string& name : namesIn(place))
    {
      if (const std::optional<Index> number = numberAfter("VAR", listedName(name)))
      {
        numbered.try_emplace(*number, place / name);
      }
      else if (restart.empty() && (name == "var.dat" || name == "var.h5"))
      {
        restart.push_back(place / name);
      }
    }
  }
  std::vector<std::string> files;
  files.reserve(numbered.size());
  for (const auto& [number, file] : numbered)
  {
    files.push_back(file);
  }
  return files.empty() ? restart : files;
}

void requireFinished(const InputFile& file)
{
  const fs::path path = placeInRun(file.path());
  const fs::path marker = dataFolderOf(path.parent_path()).parent_path() / "WRITING";
  const Series series = seriesOf(path);
  if (series == Series::Restart)
  {
    file.dependOn(marker);
  }
  const os::FileStamp began = os::FileStamp::of(marker);
  if (!began.exists() || series == Series::Particles || series == Series::Other)
  {
    return;
  }
  // A numbered snapshot is written once, so one that is older than the marker is finished.
  if (series == Series::Restart ||
    (os::FileStamp::of(path).changed >= began.changed && !isListed(path)))
  {
    throw Error(file.path(), "",
      "may be half written, since \"" + marker.string() +
        "\" exists. Reload when Pencil has finished writing; if the run has ended, delete that "
        "file");
  }
}

} // namespace simhdf::pencil
