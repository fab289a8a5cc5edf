/**
 * Writes a curvilinear grid and its arrays, from any number of ranks, to one VTKHDF file.
 *
 *   simhdf::StructuredGridFile file(MPI_COMM_WORLD, "run.vtkhdf", { 0, 63, 0, 31, 0, 15 });
 *   file.write(simhdf::points(xyz, withHalo, owned));              // before any step: static
 *   for (double time : times)
 *   {
 *     file.beginStep(time);
 *     file.write(simhdf::pointData("velocity", u, 3, withHalo, owned));
 *     file.write(simhdf::fieldData("energy", &energy, 1));
 *     file.endStep();                                              // the file is now complete
 *   }
 *   file.close();
 *
 * Every method is collective: all ranks make the same calls in the same order, and a rank with
 * nothing to give passes an empty box. A call has finished with its buffers when it returns.
 *
 * An error is the same std::runtime_error on all ranks. It drops the unfinished step and leaves the
 * file as the last finished step left it. docs/region-library.md has the rules in full.
 */
#pragma once

#include <simhdf/Communicator.h>

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace simhdf
{

class Ranks;

/// Inclusive bounds: x low, x high, y low, y high, z low, z high. It is empty where high < low.
/// A cell has the index of its lowest corner.
using Extent = std::array<std::int64_t, 6>;

inline constexpr Extent emptyExtent{0, -1, 0, -1, 0, -1};

struct NumberType
{
  int bytes = sizeof(double);
  bool isFloat = true;
  bool isSigned = true;

  template <class T>
  static constexpr NumberType of()
  {
    static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8, "arrays hold numbers of 8 to 64 bits");
    return {sizeof(T), std::is_floating_point_v<T>, std::is_signed_v<T>};
  }
};

/// A part of an array in the caller's memory. Components vary fastest, then x, y and z.
struct Block
{
  const void* values = nullptr;
  /// The points or cells that `values` holds.
  Extent held = emptyExtent;
  /// The part to write, which is how a halo is left out. All of `held` by default.
  std::optional<Extent> taken = std::nullopt;
};

/// One rank's share of the coordinates, or of a point or cell array.
struct GridArray
{
  enum class Kind : std::uint8_t
  {
    Points,
    PointData,
    CellData
  };

  Kind kind = Kind::PointData;
  std::string name;
  NumberType type;
  int components = 1;
  /// Any number of them.
  std::vector<Block> blocks;
  std::vector<std::string> componentNames = {};
  /// The active attributes that it is: Scalars, Vectors, Normals, Tensors, GlobalIds, ...
  std::vector<std::string> attributes = {};
};

/// An array that belongs to no point or cell. Rank 0's values count.
struct FieldArray
{
  std::string name;
  /// Nothing for text, whose values are std::string and have one component.
  std::optional<NumberType> type;
  const void* values = nullptr;
  std::int64_t tuples = 0;
  int components = 1;
  std::vector<std::string> componentNames = {};
};

template <class T>
GridArray points(const T* xyz, const Extent& held, const std::optional<Extent>& taken = {})
{
  return {GridArray::Kind::Points, "", NumberType::of<T>(), 3, {{xyz, held, taken}}};
}

template <class T>
GridArray pointData(const std::string& name, const T* values, int components, const Extent& held,
  const std::optional<Extent>& taken = {})
{
  return {
    GridArray::Kind::PointData, name, NumberType::of<T>(), components, {{values, held, taken}}};
}

template <class T>
GridArray cellData(const std::string& name, const T* values, int components, const Extent& held,
  const std::optional<Extent>& taken = {})
{
  return {
    GridArray::Kind::CellData, name, NumberType::of<T>(), components, {{values, held, taken}}};
}

template <class T>
FieldArray fieldData(
  const std::string& name, const T* values, std::int64_t tuples, int components = 1)
{
  if constexpr (std::is_same_v<T, std::string>)
  {
    return {name, std::nullopt, values, tuples, components};
  }
  else
  {
    return {name, NumberType::of<T>(), values, tuples, components};
  }
}

enum class MeshMode : std::uint8_t
{
  /// Coordinates are stored when they differ from all that the file has.
  Auto,
  /// There are no steps: `close` finishes the one state.
  Static,
  /// Coordinates are stored once, and it is an error if they move.
  Fixed,
  /// Coordinates are stored for every step that gives them.
  Moving
};

enum class ExistingFile : std::uint8_t
{
  Replace,
  /// Goes on from the steps that the file has, or creates it.
  Append,
  Fail
};

enum class BackEnd : std::uint8_t
{
  /// What the environment variable SIMHDF_BACK_END names, `parallel` or `serial`, or else parallel
  /// where HDF5 is.
  Auto,
  /// Each rank writes its own chunks through parallel HDF5. Compressed chunks, and files that the
  /// ranks cannot safely share, still go through rank 0.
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

  /// Whether an array that a step leaves out reads as NaN there, instead of keeping its last value.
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
};

class StructuredGridFile
{
public:
  /// `grid` gives the bounds of the points. At least one axis has more than one.
  StructuredGridFile(const std::string& path, const Extent& grid, const WriteOptions& options = {});
  StructuredGridFile(const Ranks& ranks, const std::string& path, const Extent& grid,
    const WriteOptions& options = {});
#if SIMHDF_USE_MPI
  StructuredGridFile(MPI_Comm communicator, const std::string& path, const Extent& grid,
    const WriteOptions& options = {});
#endif

  /// Not collective, and so no substitute for `close`: it drops an unfinished step.
  ~StructuredGridFile();
  StructuredGridFile(StructuredGridFile&&) noexcept;
  StructuredGridFile& operator=(StructuredGridFile&&) noexcept;

  /// A new time goes in at its place in order, and a time that the file has is replaced.
  void beginStep(double time);
  /// For data that has no time. Position 0 comes after the last step that the file had when opened.
  void beginStepAtPosition(double position);
  void endStep();

  /// Calls for one array can be repeated until each point or cell has been given once.
  void write(const GridArray& array);
  /// Cheaper on many ranks than a call for each.
  void write(const std::vector<GridArray>& arrays);
  void write(const FieldArray& array);

  /// Waits until the finished steps are on the disk. Only a crash of the machine needs it.
  void flush();
  /// Finishes an open step.
  void close();

private:
  class Session;
  std::unique_ptr<Session> session_;
};

} // namespace simhdf
