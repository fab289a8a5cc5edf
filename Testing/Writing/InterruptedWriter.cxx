// Writes a fixed story of steps while the file system misbehaves. test_interruptions.py knows the
// story and judges the results.
//
//   interrupted-writer ACTION FILE Replace|Append|Fail Auto|Parallel|Serial LEVEL FIRST END
//
// It writes the story's turns FIRST to END - 1. The actions are:
//   run     prints its process ids, for a caller who kills it, and lists its turns in FILE.turns;
//   record  copies the file to FILE.<turn>.<n> after every write of metadata, as a kill would
//           leave it;
//   starve  fails the system calls of each turn one by one, and checks that the file is untouched.

#include "Library/Base/Ranks.h"
#include <simhdf/StructuredGridFile.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <numeric>

#include <sys/syscall.h>
#include <unistd.h>

namespace
{

using namespace simhdf;

constexpr Extent grid{0, 10, 0, 2, 0, 3};
/// One row of "p". It makes many chunks, so that the nodes of the chunk index split often.
constexpr std::size_t rowBytes = 11 * sizeof(float);

std::function<void()> afterMetadataWrite;
double callsUntilFailure = -1;

/// The calls for single chunks are many and alike, so they count for less.
bool failsNow(std::size_t bytes)
{
  const bool wasArmed = callsUntilFailure >= 0;
  callsUntilFailure -= bytes < 2 * rowBytes ? 1.0 / 32 : 1;
  errno = ENOSPC;
  return wasArmed && callsUntilFailure < 0;
}

/// Steps go in at the end, before the end, and over an earlier one.
double timeOf(int turn)
{
  return turn % 7 == 3 ? turn - 1.5 : turn % 7 == 5 ? turn - 3 : turn;
}

void writeTurn(StructuredGridFile& file, const Ranks& ranks, int turn)
{
  const Range layers = share({0, 4}, ranks.rank(), ranks.size());
  const Extent mine{0, 10, 0, 2, layers.begin, layers.end - 1};
  const auto valuesFrom = [](int first, int components)
  {
    std::vector<float> values(std::size_t{11} * 3 * 4 * components);
    std::iota(values.begin(), values.end(), static_cast<float>(first));
    return values;
  };
  const std::vector<float> xyz = valuesFrom(turn / 4, 3);
  const std::vector<float> p = valuesFrom(1000 * turn, 1);
  std::vector<GridArray> arrays{
    points(xyz.data(), grid, mine), pointData("p", p.data(), 1, grid, mine)};
  if (turn % 7 == 4)
  {
    arrays.push_back(pointData("late", p.data(), 1, grid, mine));
  }
  const std::string label = text("turn ", turn);
  file.beginStep(timeOf(turn));
  file.write(arrays);
  file.write(fieldData("turn", &turn, 1));
  file.write(fieldData("label", &label, 1));
  file.endStep();
}

std::string contentOf(const std::string& path)
{
  std::ifstream stream(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

/// Gives the number of failures that the turn has survived.
long starve(StructuredGridFile& file, const Ranks& ranks, int turn, const std::string& path)
{
  const std::string before = contentOf(path);
  for (long failures = 0;; ++failures)
  {
    callsUntilFailure = ranks.isRoot() ? static_cast<double>(failures) : -1;
    try
    {
      writeTurn(file, ranks, turn);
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

void tellStory(const Ranks& ranks, const std::vector<std::string>& arguments)
{
  const std::string& action = arguments.at(1);
  const std::string& path = arguments.at(2);
  WriteOptions options;
  options.existingFile = arguments.at(3) == "Replace" ? ExistingFile::Replace
    : arguments.at(3) == "Append"                     ? ExistingFile::Append
                                                      : ExistingFile::Fail;
  options.backEnd = arguments.at(4) == "Parallel" ? BackEnd::Parallel
    : arguments.at(4) == "Serial"                 ? BackEnd::Serial
                                                  : BackEnd::Auto;
  options.compressionLevel = std::stoi(arguments.at(5));
  options.largestChunk = rowBytes;
  options.leftOutIsAbsent = true;
  options.warn = [](const std::string&) {};
  StructuredGridFile file(ranks.communicator(), path, grid, options);

  const std::vector<pid_t> processes = ranks.gather(getpid());
  std::ofstream log; // mpirun need not pass on the last output of a job that is killed.
  if (action == "run" && ranks.isRoot())
  {
    log.open(path + ".turns");
    std::copy(processes.begin(), processes.end(), std::ostream_iterator<pid_t>(std::cout, " "));
    std::cout << std::endl;
  }

  int turn = std::stoi(arguments.at(6));
  int copies = 0;
  std::string lastCopy;
  if (action == "record" && ranks.isRoot())
  {
    afterMetadataWrite = [&]
    {
      if (const std::string content = contentOf(path); content != lastCopy)
      {
        std::ofstream(text(path, '.', turn, '.', copies++), std::ios::binary) << content;
        lastCopy = content;
      }
    };
  }
  for (; turn < std::stoi(arguments.at(7)); ++turn)
  {
    const long failures =
      action == "starve" ? starve(file, ranks, turn, path) : (writeTurn(file, ranks, turn), 0);
    if (ranks.isRoot())
    {
      (log.is_open() ? log : std::cout) << turn << ' ' << failures << std::endl;
    }
  }
  afterMetadataWrite = nullptr;
  file.close();
}

} // namespace

// These take the place of the C library's for the whole process.
extern "C"
{
  // NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
  ssize_t pwrite(int file, const void* bytes, std::size_t count, off_t address)
  {
    const ssize_t written =
      failsNow(count) ? -1 : syscall(SYS_pwrite64, file, bytes, count, address);
    if (afterMetadataWrite && count > rowBytes)
    {
      afterMetadataWrite();
    }
    return written;
  }

  int fallocate(int file, int mode, off_t address, off_t count)
  {
    return failsNow(count) ? -1
                           : static_cast<int>(syscall(SYS_fallocate, file, mode, address, count));
  }
}

int main(int count, char** arguments)
{
#if SIMHDF_USE_MPI
  MPI_Init(&count, &arguments);
  tellStory(Ranks(MPI_COMM_WORLD), {arguments, arguments + count});
  MPI_Finalize();
#else
  tellStory(Ranks(), {arguments, arguments + count});
#endif
}
