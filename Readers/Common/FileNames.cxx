#include "Readers/Common/FileNames.h"

#include "Library/Base/Error.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include <glob.h>

namespace simhdf
{
namespace
{

bool isFolder(const std::string& path)
{
  std::error_code missing;
  return std::filesystem::is_directory(path, missing);
}

/// A file may have `[` in its name, so a name that exists is no pattern.
bool isPattern(const std::string& name)
{
  std::error_code missing;
  return name.find_first_of("*?[") != std::string::npos && !std::filesystem::exists(name, missing);
}

Paths matchesOf(const std::string& pattern)
{
  glob_t found{};
  const std::unique_ptr<glob_t, void (*)(glob_t*)> owner(&found, globfree);
  glob(pattern.c_str(), GLOB_NOSORT, nullptr, &found);
  std::set<std::pair<std::string, std::string>> ordered;
  for (std::size_t i = 0; i < found.gl_pathc; ++i)
  {
    ordered.emplace(naturalKey(found.gl_pathv[i]), found.gl_pathv[i]);
  }
  Paths paths;
  for (const auto& [key, path] : ordered)
  {
    paths.push_back(path);
  }
  return paths;
}

std::string escaped(const std::string& name)
{
  std::string literal;
  for (const char letter : name)
  {
    literal.append(std::string_view("*?[\\").find(letter) != std::string_view::npos ? 1 : 0, '\\');
    literal += letter;
  }
  return literal;
}

} // namespace

Paths expandFileNames(
  const Paths& names, const std::function<Paths(const std::string&)>& filesInFolder)
{
  Paths files;
  std::set<std::string> listed;
  for (const std::string& name : names)
  {
    Paths found;
    for (const std::string& path : isPattern(name) ? matchesOf(name) : Paths{name})
    {
      const Paths inside = isFolder(path) ? filesInFolder(path) : Paths{path};
      found.insert(found.end(), inside.begin(), inside.end());
    }
    for (const std::string& path : found.empty() ? Paths{name} : found)
    {
      if (listed.insert(path).second || path == name)
      {
        files.push_back(path);
      }
    }
  }
  return files;
}

Paths firstMatches(const std::string& folder, const std::vector<std::string>& patterns)
{
  for (const std::string& pattern : patterns)
  {
    if (Paths paths = matchesOf(std::filesystem::path(escaped(folder)) / pattern); !paths.empty())
    {
      return paths;
    }
  }
  return {};
}

std::string naturalKey(const std::string& name)
{
  constexpr std::size_t width = 20;
  std::string key;
  for (std::size_t i = 0; i < name.size();)
  {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789", i), name.size()) - i;
    key.append(digits > 0 && digits < width ? width - digits : 0, '0');
    key.append(name, i, std::max<std::size_t>(digits, 1));
    i += std::max<std::size_t>(digits, 1);
  }
  return key;
}

void requireExpanded(const std::string& path)
{
  if (isFolder(path))
  {
    throw Error(path, "", "is a folder with no files for this reader; name the files instead");
  }
  if (isPattern(path))
  {
    throw Error(path, "", "matches no file for this reader");
  }
}

} // namespace simhdf
