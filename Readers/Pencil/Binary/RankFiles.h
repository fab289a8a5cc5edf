/**
 * The binary files over which one state of a run is spread: which of Pencil's ranks holds which
 * box, and how the files store their values.
 *
 *   files.decomposition.forEachPart(box, [&](std::size_t file, const Box& part) { ... });
 */
#pragma once

#include "Readers/Pencil/Binary/RecordFile.h"

#include <tuple>

namespace simhdf::pencil
{

/// The ranks divide each axis. The files are counted with x fastest.
struct Decomposition
{
  /// Along each axis, the first interior point of each rank, and last the number of points.
  std::array<std::vector<Index>, 3> starts;
  /// The N of each file's folder procN; or `allRanks`, for one file in allprocs.
  std::vector<int> ranks;

  static constexpr int allRanks = -1;
  static Decomposition oneFile(const Box& interior);

  Index countAlong(std::size_t axis) const { return static_cast<Index>(starts[axis].size()) - 1; }
  std::size_t fileAt(const std::array<Index, 3>& place) const;
  std::array<Index, 3> placeOf(std::size_t file) const;
  Box interiorOf(std::size_t file) const;

  /// The path of one file, given that of any.
  std::string pathOf(std::size_t file, const std::string& anyPath) const;

  /// Only the ranks at `place` along `axis`, which then cover `points` along it.
  Decomposition layer(std::size_t axis, Index place, Index points) const;

  /// Visits the files that have some of `box`. Only ghosts outside the whole grid are taken as
  /// stored; between two ranks, the values come from the interior of the one that owns them.
  void forEachPart(
    const Box& box, const std::function<void(std::size_t file, const Box& part)>& visit) const;

  auto members() { return std::tie(starts, ranks); }
};

struct RankFiles
{
  Decomposition decomposition;
  Encoding encoding;
  ValueType real = ValueType::Float32;
  /// Whether the values are in a record, and not bare bytes.
  bool isMarked = true;
  /// Whether each file gives its coordinates after its time.
  bool hasCoordinates = true;
  /// The axis whose ghost zones `lwrite_2d` leaves out.
  std::optional<std::size_t> flatAxis;
  /// Of the stored slots, in order.
  std::vector<std::string> names;

  /// The position of a name, which must be among them.
  Index slotOf(const std::string& name) const;

  auto members()
  {
    return std::tie(decomposition, encoding, real, isMarked, hasCoordinates, flatAxis, names);
  }
};

/// Runs `check` on each file. If it throws for some, throws one Error that names them.
void checkEachFile(std::size_t count, const std::function<void(std::size_t file)>& check);

} // namespace simhdf::pencil
