/**
 * One file of the Fortran modules: fVTKHDF's rules for the order of calls, on the C interface.
 *
 * Each method first makes the checks that only this rank can make, and throws a Misuse. It returns
 * the work, which calls the C interface once all ranks have passed their checks. See Bindings.cxx.
 */
#pragma once

#include "Library/Fortran/Job.h"
#include "Library/Fortran/Variables.h"

#include <array>
#include <functional>
#include <memory>
#include <optional>

namespace simhdf::fortran
{

// These two have the values that the modules pass.
enum class FileType : std::uint8_t
{
  Image,
  Rectilinear,
  Structured,
  Unstructured
};

enum Mode : int
{
  Static,
  FixedMesh,
  MovingMesh,
  DynamicMesh
};

/// Throws a Misuse, on all ranks, if the C interface fails.
using Work = std::function<void()>;
using Values = std::shared_ptr<FortranArray>;

/// Where a buffer lies in a grid, and which part of it to write. Both are Fortran's arrays.
struct BoxArguments
{
  const std::int32_t* arrayOrigin;
  /// Null for the whole buffer.
  const std::int32_t* writeBounds;
};

class FvtkhdfFile
{
public:
  FvtkhdfFile(FileType type, int communicator)
    : job(communicator)
    , type_(type)
  {
  }
  ~FvtkhdfFile() { discard(); }
  FvtkhdfFile(const FvtkhdfFile&) = delete;
  FvtkhdfFile& operator=(const FvtkhdfFile&) = delete;

  /// A failure of its work is no Misuse, but sets `failure`.
  Work create(
    const std::string& path, int mode, const std::int64_t* chunkBytes, simhdf_options options);
  Work flush();
  Work close();
  /// Puts the file back as its last finished step left it.
  void discard();
  const std::string& path() const { return path_; }

  Work startStep(double time);
  Work finishStep();

  /// `geometry` has an image's origin, spacing and direction by rows.
  Work defineGrid(const std::int32_t* pointBounds, const std::vector<double>& geometry);
  Work writeAxes(const std::array<Values, 3>& axes);
  Work writeGridPoints(const Values& points, BoxArguments box);
  /// Either half may be missing. `cells` has cnode, xcnode and types.
  Work writeMesh(const Values& points, const std::vector<Values>& cells);

  /// These two give a handle.
  std::int64_t addTemporal(Location location, const std::string& name, const std::string& attribute,
    const FortranArray& mold);
  std::int64_t addStatic(Location location, const std::string& name, const std::string& attribute,
    const FortranArray& array);

  /// `box` is for grids only.
  Work writeTuples(std::int64_t handle, const Values& array, BoxArguments box);
  Work writeField(std::int64_t handle, const Values& data, bool asVector);

  const Job job;
  std::string failure;

private:
  bool isGrid() const { return type_ != FileType::Unstructured; }
  bool hasWholeMesh() const;
  void requireStepFor(const Variable& variable) const;
  void admitCoordinates(const FortranArray& coordinates);
  Work writeBox(const simhdf_array& array, const Values& values, BoxArguments box) const;
  void checkTopology(const std::vector<Values>& cells) const;
  void writeWaitingCells();

  void warn(const std::string& message) const;

  FileType type_;
  std::string path_;
  int mode_ = Static;
  simhdf_file* file_ = nullptr;
  simhdf_dataset* dataset_ = nullptr;
  bool isDiscarded_ = false;
  Variables variables_;
  /// Field arrays that have come before the grid's bounds.
  std::vector<Work> waitingFields_;

  int stepsBegun_ = 0;
  bool isInStep_ = false;
  std::optional<int> coordinateType_;
  /// Whether the mesh can no longer change, at least in this step.
  bool meshIsFixed_ = false;

  // This rank's part of an unstructured grid.
  std::int64_t pointCount_ = 0;
  std::optional<std::int64_t> cellCount_;
  bool stepHasPoints_ = false;
  bool stepHasCells_ = false;
  /// Cells that have come before their points, whose count they need.
  std::vector<Values> waitingCells_;
};

} // namespace simhdf::fortran
