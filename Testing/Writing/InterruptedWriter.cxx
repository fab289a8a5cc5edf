// Writes a fixed story of steps while the file system misbehaves. test_interruptions.py knows the
// story and judges the results.
//
//   interrupted-writer ACTION FILE TYPE Replace|Append|Fail Auto|Parallel|Serial LEVEL FIRST END
//
// It writes the story's turns FIRST to END - 1. The actions are:
//   run     prints its process ids, for a caller who kills it, and lists its turns in `turns`;
//   record  lists every change to the file in `record`, beside it;
//   flush   the same, with a flush after the first turn;
//   wait    the same, with a long pause there;
//   starve  fails the system calls of each turn one by one, and checks that the file is untouched;
//   quota   makes every close fail, and prints the error.

#include "Library/Base/Ranks.h"
#include "Testing/Writing/FileSystem.h"
#include <simhdf/File.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <numeric>

#include <unistd.h>

namespace
{

using namespace simhdf;
using file_system::Event;

constexpr Extent grid{0, 10, 0, 2, 0, 3};
constexpr Index pointsInLayer = 33;

/// Steps go in at the end, before the end, and over an earlier one.
double timeOf(int turn)
{
  return turn % 7 == 3 ? turn - 1.5 : turn % 7 == 5 ? turn - 3 : turn;
}

template <class T = float>
std::vector<T> valuesFrom(int first, Index count)
{
  std::vector<T> values(count);
  std::iota(values.begin(), values.end(), static_cast<T>(first));
  return values;
}

class Story
{
public:
  Story(const Ranks& ranks, const std::string& path, const std::string& type,
    const WriteOptions& options)
    : file(ranks.communicator(), path, options)
    , layers_(share({0, 4}, ranks.rank(), ranks.size()))
  {
    const bool hasBlocks = type == "MultiBlock";
    for (const std::string& kind :
      hasBlocks ? std::vector<std::string>{"ImageData", "UnstructuredGrid"} : std::vector{type})
    {
      const std::string name = hasBlocks ? kind : "";
      datasets_.emplace(kind,
        kind == "StructuredGrid"      ? file.addStructuredGrid(name, grid)
          : kind == "ImageData"       ? file.addImage(name, grid, {})
          : kind == "RectilinearGrid" ? file.addRectilinearGrid(name, grid)
                                      : file.addUnstructuredGrid(name));
    }
  }

  void writeTurn(int turn)
  {
    file.beginStep(timeOf(turn));
    for (auto& [kind, dataset] : datasets_)
    {
      writeMesh(kind, dataset, turn / 2);
      writeValues(kind, dataset, "p", 1000 * turn);
      if (turn % 7 == 4)
      {
        writeValues(kind, dataset, "late", 1000 * turn);
      }
      const std::string label = text("turn ", turn);
      dataset.write(fieldData("turn", &turn, 1));
      dataset.write(fieldData("label", &label, 1));
    }
    file.endStep();
  }

  File file;

private:
  Extent ownBox() const { return {0, 10, 0, 2, layers_.begin, layers_.end - 1}; }
  Index ownPoints() const { return pointsInLayer * layers_.size(); }

  void writeMesh(const std::string& kind, Dataset& dataset, int version) const
  {
    const std::vector<float> xyz = valuesFrom(version, pointsInLayer * 4 * 3);
    if (kind == "StructuredGrid")
    {
      dataset.write(points(xyz.data(), grid, ownBox()));
    }
    if (kind == "RectilinearGrid")
    {
      dataset.write(axes(valuesFrom(version, 11), valuesFrom(version, 3), valuesFrom(version, 4)));
    }
    if (kind == "UnstructuredGrid")
    {
      // A vertex on each point, but for the last one in every other version.
      const Index count = ownPoints() - version % 2;
      const std::vector<std::uint8_t> vertices(count, 1);
      const std::vector<int> ids = valuesFrom<int>(0, count + 1);
      dataset.write(points(&xyz[pointsInLayer * 3 * layers_.begin], ownPoints()));
      dataset.write(Cells{ownPoints(), vertices.data(), count, ids, {ids.data(), count}});
    }
  }

  void writeValues(
    const std::string& kind, Dataset& dataset, const std::string& name, int first) const
  {
    const std::vector<float> values = valuesFrom(first, pointsInLayer * 4);
    kind == "UnstructuredGrid"
      ? dataset.write(pointData(name, &values[pointsInLayer * layers_.begin], 1, ownPoints()))
      : dataset.write(pointData(name, values.data(), 1, grid, ownBox()));
  }

  Range layers_;
  std::map<std::string, Dataset> datasets_;
};

std::string contentOf(const std::string& path)
{
  std::ifstream stream(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

/// Gives the number of failures that the turn has survived.
long starve(Story& story, const Ranks& ranks, int turn, const std::string& path)
{
  const std::string before = contentOf(path);
  for (long failures = 0;; ++failures)
  {
    file_system::failAfter(ranks.isRoot() ? failures : -1);
    try
    {
      story.writeTurn(turn);
      file_system::failAfter(-1);
      return failures;
    }
    catch (const std::runtime_error& error)
    {
      const std::filesystem::directory_iterator files(std::filesystem::path(path).parent_path());
      if (std::string(error.what()) != path + ": cannot be written (No space left on device)" ||
        contentOf(path) != before || std::distance(files, {}) != (before.empty() ? 0 : 1))
      {
        throw Error(text("failure ", failures, " of turn ", turn, " did harm: ", error.what()));
      }
      ranks.checkpoint();
    }
  }
}

WriteOptions optionsFrom(const std::vector<std::string>& arguments)
{
  WriteOptions options;
  options.existingFile = arguments.at(4) == "Replace" ? ExistingFile::Replace
    : arguments.at(4) == "Append"                     ? ExistingFile::Append
                                                      : ExistingFile::Fail;
  options.backEnd = arguments.at(5) == "Parallel" ? BackEnd::Parallel
    : arguments.at(5) == "Serial"                 ? BackEnd::Serial
                                                  : BackEnd::Auto;
  options.compressionLevel = std::stoi(arguments.at(6));
  // One row of a grid. It makes many chunks, so that the nodes of the chunk index split often.
  options.largestChunk = 11 * sizeof(float);
  options.leftOutIsAbsent = true;
  options.warn = [](const std::string&) {};
  return options;
}

void pause(const std::string& action, Story& story, const Ranks& ranks)
{
  action == "flush" ? story.file.flush() : file_system::passTime(std::chrono::seconds(26));
  if (ranks.isRoot())
  {
    file_system::mark(action == "flush" ? Event::Flushed : Event::TimePassed);
  }
}

void tellStory(const Ranks& ranks, const std::vector<std::string>& arguments)
{
  const std::string& action = arguments.at(1);
  const std::filesystem::path path = arguments.at(2);
  const bool pauses = action == "flush" || action == "wait";
  if (pauses || action == "record")
  {
    file_system::recordIn(path.parent_path() / "record", ranks.rank());
  }
  Story story(ranks, path, arguments.at(3), optionsFrom(arguments));
  if (action == "quota")
  {
    file_system::useUpQuota();
  }

  const std::vector<pid_t> processes = ranks.gather(getpid());
  std::ofstream log; // mpirun need not pass on the last output of a job that is killed.
  if (action == "run" && ranks.isRoot())
  {
    log.open(path.parent_path() / "turns");
    std::copy(processes.begin(), processes.end(), std::ostream_iterator<pid_t>(std::cout, " "));
    std::cout << std::endl;
  }

  const int first = std::stoi(arguments.at(7));
  for (int turn = first; turn < std::stoi(arguments.at(8)); ++turn)
  {
    const long failures =
      action == "starve" ? starve(story, ranks, turn, path) : (story.writeTurn(turn), 0);
    if (ranks.isRoot())
    {
      file_system::mark(Event::StepFinished);
      (log.is_open() ? log : std::cout) << turn << ' ' << failures << std::endl;
    }
    if (pauses && turn == first)
    {
      pause(action, story, ranks);
    }
  }
  story.file.close();
}

} // namespace

int main(int count, char** arguments)
{
  Communicator world;
#if SIMHDF_USE_MPI
  MPI_Init(&count, &arguments);
  world = MPI_COMM_WORLD;
#endif
  int status = 0;
  try
  {
    tellStory(Ranks(world), {arguments, arguments + count});
  }
  catch (const std::runtime_error& error)
  {
    std::cout << error.what() << std::endl;
    status = 1;
  }
#if SIMHDF_USE_MPI
  MPI_Finalize();
#endif
  return status;
}
