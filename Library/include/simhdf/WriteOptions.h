/**
 * How a file is written. The defaults suit most solvers.
 *
 *   simhdf::WriteOptions options;
 *   options.existingFile = simhdf::ExistingFile::Restart;
 *   options.compressionLevel = 1;
 */
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

namespace simhdf
{

enum class MeshMode : std::uint8_t
{
  /// A mesh is stored when it differs from all that the file has.
  Auto,
  /// There are no steps: `close` finishes the one state.
  Static,
  /// The mesh is stored once, and it is an error if it changes.
  Fixed,
  /// Coordinates are stored for every step that gives them.
  Moving
};

enum class ExistingFile : std::uint8_t
{
  Replace,
  /// Goes on from the steps that the file has, or creates it.
  Append,
  Fail,
  /// Append, but the first step also drops the file's steps from its own time on.
  Restart
};

enum class BackEnd : std::uint8_t
{
  /// What the environment variable SIMHDF_BACK_END names, `parallel` or `serial`, or else parallel.
  Auto,
  /// Each rank writes its own chunks through MPI-IO. A file that the ranks cannot safely share
  /// still goes through rank 0.
  Parallel,
  /// The ranks send their chunks to rank 0, which alone opens the file.
  Serial
};

/// The same on all ranks.
struct WriteOptions
{
  MeshMode meshMode = MeshMode::Auto;
  ExistingFile existingFile = ExistingFile::Replace;
  /// 0 for none; 1, the fastest, to 9.
  int compressionLevel = 0;

  /// Whether a step lacks the arrays and blocks that it leaves out, instead of keeping their last
  /// values.
  bool leftOutIsAbsent = false;
  /// Whether a file that is being replaced stays until `close`, and not only until the first step.
  bool replaceOnClose = false;

  BackEnd backEnd = BackEnd::Auto;
  /// Passed to MPI_File_open by the parallel back end.
  std::map<std::string, std::string> mpiHints = {};
  /// Chunks, and with them all messages and transfers, hold at most this many bytes or one tuple.
  std::int64_t largestChunk = std::int64_t{4} << 20;

  /// Called on rank 0, once for each distinct warning. By default they go to standard error.
  std::function<void(const std::string& message)> warn = {};
  /// Called with the part of the current `write` that is done. An exception from it is an error.
  std::function<void(double fraction)> progress = {};

  /// Whether an array may change its type or components. Each form then has a dataset of its own.
  bool arraysMayChangeType = false;
};

} // namespace simhdf
