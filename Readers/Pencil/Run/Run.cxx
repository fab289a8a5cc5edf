#include "Readers/Pencil/Run/Run.h"

#include "Library/Base/Error.h"
#include "Readers/Pencil/Run/RunFolder.h"

namespace simhdf::pencil
{
namespace
{

constexpr const char* startFile = "param.nml";
constexpr const char* latestFile = "param2.nml";
constexpr const char* indexFile = "index.pro";
constexpr const char* nameFile = "varname.dat";
constexpr const char* particleIndexFile = "particle_index.pro";
constexpr const char* buildFile = "../src/Makefile.local";

/// Without a path or content if the run has no such file.
TextFile readRunFile(const std::string& file, const char* name)
{
  const std::optional<std::string> path = findRunFile(file, name);
  return path ? TextFile::read(*path) : TextFile();
}

ParameterFile parametersIn(const TextFile& file)
{
  return {file.path, Namelist(file.content)};
}

System systemNamed(const std::string& name, const std::string& path)
{
  if (name == "spherical" || name == "cylindric")
  {
    return name == "spherical" ? System::Spherical : System::Cylindrical;
  }
  if (name != "cartesian" && name != "pipeflows")
  {
    throw Error(path, "COORD_SYSTEM", "is \"" + shownName(name) + "\", which is not supported");
  }
  return System::Cartesian;
}

std::optional<Geometry> geometryIn(const Parameters& parameters)
{
  const ParameterFile& file = parameters.start.path.empty() ? parameters.latest : parameters.start;
  const auto values = [&](const char* name) { return parameters.words("", name); };
  if (isTrue(values("lyinyang")))
  {
    throw Error(file.path, "LYINYANG", "says that this is a Yin-Yang run, which is not supported");
  }
  const std::vector<std::string> system = values("coord_system");
  const std::vector<std::string> periodic = values("lperi");
  if (system.empty() && periodic.empty())
  {
    return std::nullopt;
  }
  // Pencil cuts the name to nine letters.
  const std::string name = system.empty() ? "cartesian" : lowerCase(system.front()).substr(0, 9);
  return Geometry{systemNamed(name, file.path),
    {isTrue(periodic, 0), isTrue(periodic, 1), isTrue(periodic, 2)}, isTrue(values("lpole"), 1)};
}

std::string derivativeModuleIn(const TextFile& makefile)
{
  std::string module;
  for (const std::vector<std::string_view>& words : makefile.lines())
  {
    const std::string line = joinedWords(words);
    const std::string_view key = "DERIV=";
    if (line.rfind(key, 0) == 0)
    {
      module = line.substr(key.size(), line.find('#') - key.size());
    }
  }
  return module;
}

} // namespace

Run readRun(const std::string& file)
{
  Run run;
  run.parameters = {
    parametersIn(readRunFile(file, startFile)), parametersIn(readRunFile(file, latestFile))};
  run.geometry = geometryIn(run.parameters);
  run.index = parseIndex(readRunFile(file, indexFile));
  run.nameTable = parseNameTable(readRunFile(file, nameFile));
  run.particleIndex = parseIndex(readRunFile(file, particleIndexFile));
  run.derivativeModule = derivativeModuleIn(readRunFile(file, buildFile));
  return run;
}

std::vector<std::string> filesOfRun(const std::string& file)
{
  const std::filesystem::path data = dataFolderOf(placeInRun(file).parent_path());
  std::vector<std::string> files;
  for (const char* name :
    {startFile, latestFile, indexFile, nameFile, particleIndexFile, buildFile})
  {
    files.push_back(findRunFile(file, name).value_or(data / name));
  }
  return files;
}

} // namespace simhdf::pencil
