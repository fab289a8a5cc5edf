#include "Library/Fortran/FvtkhdfFile.h"

#include <algorithm>
#include <cstdio>
#include <utility>

namespace simhdf::fortran
{
namespace
{

using Extent = std::array<std::int64_t, 6>;

void check(simhdf_status status)
{
  if (status != SIMHDF_OK)
  {
    throw Misuse(simhdf_error_message());
  }
}

/// From Fortran's (3, 2): the three lows, and then the three highs.
Extent extentOf(const std::int32_t* bounds)
{
  return {bounds[0], bounds[3], bounds[1], bounds[4], bounds[2], bounds[5]};
}

simhdf_array pointsOfType(int type)
{
  simhdf_array array{};
  array.location = SIMHDF_POINTS;
  array.type = type;
  return array;
}

void requireCoordinateRows(const FortranArray& points, int rank)
{
  points.requireRank(rank, rank);
  require(points.extent(0) == 3,
    "points has the first extent " + std::to_string(points.extent(0)) + ", not 3");
}

} // namespace

Work FvtkhdfFile::create(
  const std::string& path, int mode, const std::int64_t* chunkBytes, simhdf_options options)
{
  path_ = path;
  const int lastMode = type_ == FileType::Image ? FixedMesh : isGrid() ? MovingMesh : DynamicMesh;
  require(Static <= mode && mode <= lastMode,
    "this type of file does not support the mode " + std::to_string(mode));
  require(chunkBytes == nullptr || *chunkBytes > 0, "data_chunk_bytes must be positive");
  require(options.compression_level >= 0 && options.compression_level <= 9,
    "compression_level must be 0 to 9");
  mode_ = mode;
  options.mesh_mode = mode == Static ? SIMHDF_MESH_STATIC
    : mode == FixedMesh              ? SIMHDF_MESH_FIXED
                                     : SIMHDF_MESH_AUTO;
  // It is only a hint, and chunks of a few bytes would make the file mostly index.
  options.largest_chunk =
    chunkBytes == nullptr ? 0 : std::clamp<std::int64_t>(*chunkBytes, 1 << 12, 1 << 30);
  options.context = this;
  options.warn = [](const char* message, void* file)
  { static_cast<FvtkhdfFile*>(file)->warn(message); };
  return [this, options]
  {
    if (job.open(path_, options, &file_) != SIMHDF_OK ||
      (!isGrid() && simhdf_add_unstructured_grid(file_, nullptr, &dataset_) != SIMHDF_OK))
    {
      failure = simhdf_error_message();
    }
  };
}

void FvtkhdfFile::warn(const std::string& message) const
{
  // A file is discarded after an error, whose one line is enough.
  if (job.isRoot() && !isDiscarded_)
  {
    std::fprintf(stderr, "SimHDF warning: %s\n", message.c_str());
  }
}

void FvtkhdfFile::discard()
{
  if (file_ != nullptr)
  {
    isDiscarded_ = true;
    simhdf_discard(std::exchange(file_, nullptr));
  }
}

bool FvtkhdfFile::hasWholeMesh() const
{
  return dataset_ != nullptr && (type_ == FileType::Image || coordinateType_) &&
    (isGrid() || cellCount_);
}

Work FvtkhdfFile::flush()
{
  // As in fVTKHDF, this makes the file readable, and does not wait for the disk.
  return [this] { check(simhdf_commit(file_)); };
}

Work FvtkhdfFile::close()
{
  if (!hasWholeMesh() && !isInStep_)
  {
    return [this] { warn(path_ + ": is not written, since it has no mesh"); };
  }
  return [this, finish = isInStep_ ? finishStep() : Work([] {})]
  {
    finish();
    check(simhdf_close(std::exchange(file_, nullptr)));
  };
}

Work FvtkhdfFile::startStep(double time)
{
  require(mode_ != Static, "a file of the mode VTKHDF_STATIC has no time steps");
  return [this, time, finish = isInStep_ ? finishStep() : Work([] {})]
  {
    finish();
    check(simhdf_begin_step(file_, time));
    isInStep_ = true;
    if (++stepsBegun_ > 1 && mode_ != FixedMesh)
    {
      meshIsFixed_ = stepHasPoints_ = stepHasCells_ = false;
    }
  };
}

Work FvtkhdfFile::finishStep()
{
  require(isInStep_, "no time step is open");
  require(hasWholeMesh(), "the first time step ends before the whole mesh is written");
  const Variable* unwritten = variables_.firstUnwritten();
  require(unwritten == nullptr,
    unwritten == nullptr
      ? ""
      : unwritten->subject() + " is registered, but not written in the first time step");
  return [this]
  {
    writeWaitingCells();
    check(simhdf_end_step(file_));
    isInStep_ = false;
    meshIsFixed_ = true;
  };
}

Work FvtkhdfFile::defineGrid(const std::int32_t* pointBounds, const std::vector<double>& geometry)
{
  require(dataset_ == nullptr, "the mesh is already written; a grid's write_mesh comes once");
  return [this, grid = extentOf(pointBounds), geometry]
  {
    check(type_ == FileType::Image ? simhdf_add_image(file_, nullptr, grid.data(), &geometry[0],
                                       &geometry[3], &geometry[6], &dataset_)
        : type_ == FileType::Rectilinear
        ? simhdf_add_rectilinear_grid(file_, nullptr, grid.data(), &dataset_)
        : simhdf_add_structured_grid(file_, nullptr, grid.data(), &dataset_));
    for (const Work& write : std::exchange(waitingFields_, {}))
    {
      write();
    }
  };
}

void FvtkhdfFile::admitCoordinates(const FortranArray& coordinates)
{
  require(!meshIsFixed_,
    mode_ < MovingMesh
      ? "the mesh is fixed, by a point or cell write or by the end of a time step"
      : "the mesh comes in an open time step, before that step's point and cell data");
  require(coordinateType_.value_or(coordinates.type()) == coordinates.type(),
    "the coordinates are " + kindName(coordinates.type()) +
      ", but must have one kind in the whole file");
  coordinateType_ = coordinates.type();
}

Work FvtkhdfFile::writeAxes(const std::array<Values, 3>& axes)
{
  for (const Values& axis : axes)
  {
    axis->requireRank(1, 1);
    admitCoordinates(*axis);
  }
  require(
    !std::exchange(stepHasPoints_, true), "the coordinates are already written for this time step");
  return [this, axes]
  {
    require(dataset_ != nullptr, "write_mesh must come before the coordinates");
    const std::array values{axes[0]->values(), axes[1]->values(), axes[2]->values()};
    const std::array counts{axes[0]->size(), axes[1]->size(), axes[2]->size()};
    check(simhdf_write_axes(dataset_, axes[0]->type(), values.data(), counts.data()));
  };
}

Work FvtkhdfFile::writeBox(const simhdf_array& array, const Values& values, BoxArguments box) const
{
  Extent held{};
  for (int axis = 0; axis < 3; ++axis)
  {
    const std::size_t low = 2 * static_cast<std::size_t>(axis);
    held[low] = box.arrayOrigin[axis];
    held[low + 1] = held[low] + values->extent(values->rank() - 3 + axis) - 1;
  }
  return [this, array, values, held,
           taken = box.writeBounds != nullptr ? extentOf(box.writeBounds) : held]
  {
    const simhdf_box only{values->values(), held.data(), taken.data()};
    check(simhdf_write_boxes(dataset_, &array, &only, 1));
  };
}

Work FvtkhdfFile::writeGridPoints(const Values& points, BoxArguments box)
{
  require(dataset_ != nullptr, "write_mesh must come before the coordinates");
  requireCoordinateRows(*points, 4);
  admitCoordinates(*points);
  return writeBox(pointsOfType(points->type()), points, box);
}

void FvtkhdfFile::checkTopology(const std::vector<Values>& cells) const
{
  require(!meshIsFixed_ && (mode_ == DynamicMesh || stepsBegun_ <= 1),
    mode_ == DynamicMesh
      ? "the mesh comes in an open time step, before that step's point and cell data"
      : "the cells are fixed; only the mode VTKHDF_DYNAMIC_MESH can replace them");
  require(!stepHasCells_, "the cells are already written for this time step");
  for (const Values& array : cells)
  {
    array->requireRank(1, 1);
  }
  require(cells[0]->type() == cells[1]->type(), "cnode and xcnode must have one kind");
  require(cells[1]->size() == cells[2]->size() + 1,
    "xcnode has the length " + std::to_string(cells[1]->size()) + ", but " +
      std::to_string(cells[2]->size()) + " cell types need one more than that many");
}

void FvtkhdfFile::writeWaitingCells()
{
  if (waitingCells_.empty())
  {
    return;
  }
  const std::vector<Values> given = std::exchange(waitingCells_, {});
  const int bare = job.firstRankWhere(pointCount_ > 0 && cellCount_ == 0);
  require(bare < 0, "rank " + std::to_string(bare) + " has points but no cells");
  require(job.firstRankWhere(cellCount_ > 0) >= 0, "the mesh is empty on all ranks");
  const auto idsOf = [](const Values& ids) {
    return simhdf_ids{ids->values(), ids->size(), ids->type()};
  };
  const simhdf_cells cells{pointCount_, static_cast<const std::uint8_t*>(given[2]->values()),
    given[2]->size(), idsOf(given[1]), idsOf(given[0]), {}, {}, {}, {}, 1};
  check(simhdf_write_cells(dataset_, &cells));
}

Work FvtkhdfFile::writeMesh(const Values& points, const std::vector<Values>& cells)
{
  if (!cells.empty())
  {
    checkTopology(cells);
    stepHasCells_ = true;
    cellCount_ = cells[2]->size();
    waitingCells_ = cells;
  }
  if (points)
  {
    requireCoordinateRows(*points, 2);
    const bool hadPoints = coordinateType_.has_value();
    admitCoordinates(*points);
    require(
      !std::exchange(stepHasPoints_, true), "the points are already written for this time step");
    require(!hadPoints || mode_ == DynamicMesh || points->extent(1) == pointCount_,
      "there are " + std::to_string(points->extent(1)) + " points, not " +
        std::to_string(pointCount_) + "; only the mode VTKHDF_DYNAMIC_MESH can change their count");
    pointCount_ = points->extent(1);
  }
  return [this, points]
  {
    if (points)
    {
      const simhdf_array array = pointsOfType(points->type());
      check(simhdf_write_rows(dataset_, &array, points->values(), pointCount_));
    }
    if (stepHasPoints_)
    {
      writeWaitingCells();
    }
    for (const Values& array : waitingCells_)
    {
      array->keepCopy();
    }
  };
}

std::int64_t FvtkhdfFile::addTemporal(Location location, const std::string& name,
  const std::string& attribute, const FortranArray& mold)
{
  require(mode_ != Static, "a file of the mode VTKHDF_STATIC has no temporal arrays");
  require(stepsBegun_ == 0, "arrays are registered before the first time step");
  require(location == Location::Field || dataset_ != nullptr,
    "write_mesh must come before the registration");
  mold.requireRank(0, location == Location::Field ? 0 : 1);
  return variables_.add(location, name, attribute, Form::of(mold, 0), false);
}

std::int64_t FvtkhdfFile::addStatic(Location location, const std::string& name,
  const std::string& attribute, const FortranArray& array)
{
  if (location == Location::Field)
  {
    return variables_.add(location, name, attribute, {array.type()}, true);
  }
  require(mode_ != DynamicMesh,
    "a file of the mode VTKHDF_DYNAMIC_MESH has no static point or cell data");
  return variables_.add(location, name, attribute, Form::of(array, isGrid() ? 3 : 1), true);
}

void FvtkhdfFile::requireStepFor(const Variable& variable) const
{
  require(
    variable.isStatic || isInStep_, variable.subject() + " is temporal, but no time step is open");
}

Work FvtkhdfFile::writeTuples(std::int64_t handle, const Values& array, BoxArguments box)
{
  Variable& variable = variables_[handle];
  requireStepFor(variable);
  // A grid's static data may come straight after its bounds, with the coordinates to follow.
  require(hasWholeMesh() || (isGrid() && variable.isStatic && dataset_ != nullptr),
    variable.subject() + " comes before the whole mesh is written");
  variable.requireForm(Form::of(*array, isGrid() ? 3 : 1));
  variable.isWritten = true;
  meshIsFixed_ = meshIsFixed_ || (hasWholeMesh() && (isGrid() || !variable.isStatic));
  if (isGrid())
  {
    return writeBox(variable.describe(), array, box);
  }
  const bool isOnCells = variable.location == Location::Cell;
  const std::int64_t count = isOnCells ? cellCount_.value() : pointCount_;
  const std::int64_t given = array->extent(array->rank() - 1);
  require(given == count,
    variable.subject() + " has the length " + std::to_string(given) + ", but this rank has " +
      std::to_string(count) + (isOnCells ? " cells" : " points"));
  return [this, described = variable.describe(), array, count]
  {
    writeWaitingCells();
    check(simhdf_write_rows(dataset_, &described, array->values(), count));
  };
}

Work FvtkhdfFile::writeField(std::int64_t handle, const Values& data, bool asVector)
{
  const Variable& variable = variables_[handle];
  requireStepFor(variable);
  variable.requireForm({data->type()});
  data->requireRank(0, 2);
  require(!asVector || data->rank() == 1,
    "as_vector is true, but data has rank " + std::to_string(data->rank()) + ", not 1");
  simhdf_array described = variable.describe();
  const std::int64_t components =
    asVector || data->rank() == 2 ? std::max<std::int64_t>(data->extent(0), 1) : 1;
  described.components = static_cast<int>(std::min<std::int64_t>(components, INT32_MAX));
  Work write = [this, described, data, components]
  { check(simhdf_write_field(dataset_, &described, data->values(), data->size() / components)); };
  if (dataset_ != nullptr)
  {
    return write;
  }
  data->keepCopy();
  waitingFields_.push_back(std::move(write));
  return [] {};
}

} // namespace simhdf::fortran
