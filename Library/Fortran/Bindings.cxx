// The procedures that fvtkhdf_bindings.F90 declares. Each turns its arguments into C++, and has all
// ranks agree that their checks have passed before any work is done.

#include "Library/Fortran/FvtkhdfFile.h"

namespace
{

using namespace simhdf::fortran;

using Descriptor = const CFI_cdesc_t*;

Values valuesOf(Descriptor array, const char* name, Kinds kinds)
{
  return std::make_shared<FortranArray>(*array, name, kinds);
}

template <class Work>
std::optional<std::string> causeOfFailure(const Work& work)
{
  try
  {
    work();
    return std::nullopt;
  }
  catch (const std::exception& exception)
  {
    return exception.what();
  }
}

/// `prepare` makes this rank's checks, and gives the work. Any failure ends the program.
template <class Prepare>
void run(FvtkhdfFile* file, const std::string& call, const Prepare& prepare)
{
  if (file == nullptr)
  {
    Job::stopAlone(call + ": the file is not open");
  }
  Work work;
  std::optional<std::string> cause = causeOfFailure([&] { work = prepare(); });
  int speaker = file->job.firstRankWhere(cause.has_value());
  if (speaker < 0)
  {
    cause = causeOfFailure(work);
    speaker = 0;
    if (!cause)
    {
      return;
    }
  }
  file->discard();
  const std::string named = file->path() + ": ";
  const std::string message = cause.value_or("");
  file->job.stop(speaker, call + ": " + (message.rfind(named, 0) == 0 ? "" : named) + message);
}

std::string callFor(const char* verb, Location location)
{
  constexpr std::array kinds{"_point_data", "_cell_data", "_field_data"};
  return std::string(verb) + kinds.at(static_cast<std::size_t>(location));
}

Kinds kindsAt(Location location)
{
  return location == Location::Field ? Kinds::RealsAndIntegers : Kinds::WithInt8;
}

Values dataAt(Location location, Descriptor array)
{
  return valuesOf(array, location == Location::Field ? "data" : "array", kindsAt(location));
}

std::array<Values, 3> axesOf(Descriptor x, Descriptor y, Descriptor z)
{
  return {
    valuesOf(x, "x", Kinds::Reals), valuesOf(y, "y", Kinds::Reals), valuesOf(z, "z", Kinds::Reals)};
}

/// The origin, the spacing, and the direction by rows.
std::vector<double> geometryOf(Descriptor origin, Descriptor spacing, Descriptor direction)
{
  std::vector<double> values = valuesOf(origin, "origin", Kinds::Reals)->reals(3);
  const std::vector<double> steps = valuesOf(spacing, "spacing", Kinds::Reals)->reals(3);
  const std::vector<double> columns = direction != nullptr
    ? valuesOf(direction, "direction", Kinds::Reals)->reals(9)
    : std::vector<double>{1, 0, 0, 0, 1, 0, 0, 0, 1};
  values.insert(values.end(), steps.begin(), steps.end());
  for (std::size_t i = 0; i < columns.size(); ++i)
  {
    values.push_back(columns[i % 3 * 3 + i / 3]);
  }
  return values;
}

thread_local std::string lastFailure;

} // namespace

extern "C"
{
  /// Gives null if the file cannot be created, and then the length of the message.
  FvtkhdfFile* fvtkhdf_create(int type, Descriptor filename, int communicator, const int* mode,
    const std::int64_t* chunkBytes, const int* compressionLevel, bool append, bool restart,
    int* messageLength)
  {
    auto file = std::make_unique<FvtkhdfFile>(static_cast<FileType>(type), communicator);
    run(file.get(), "create",
      [&]
      {
        simhdf_options options{};
        options.compression_level = compressionLevel != nullptr ? *compressionLevel : 0;
        options.existing_file = restart ? SIMHDF_RESTART : append ? SIMHDF_APPEND : SIMHDF_REPLACE;
        return file->create(
          textOf(filename), mode != nullptr ? *mode : Static, chunkBytes, options);
      });
    lastFailure = file->failure;
    *messageLength = static_cast<int>(lastFailure.size());
    return lastFailure.empty() ? file.release() : nullptr;
  }

  void fvtkhdf_copy_message(Descriptor message)
  {
    lastFailure.copy(static_cast<char*>(message->base_addr), message->elem_len);
  }

  void fvtkhdf_flush(FvtkhdfFile* file)
  {
    run(file, "flush", [&] { return file->flush(); });
  }

  void fvtkhdf_close(FvtkhdfFile* file)
  {
    if (const std::unique_ptr<FvtkhdfFile> owned{file})
    {
      run(file, "close", [&] { return file->close(); });
    }
  }

  void fvtkhdf_start_time_step(FvtkhdfFile* file, Descriptor time)
  {
    run(file, "start_time_step",
      [&] { return file->startStep(valuesOf(time, "time", Kinds::Reals)->reals(1).front()); });
  }

  void fvtkhdf_finalize_time_step(FvtkhdfFile* file)
  {
    run(file, "finalize_time_step", [&] { return file->finishStep(); });
  }

  /// An image has `origin` and `spacing`, and a rectilinear grid may have `x`, `y` and `z`.
  void fvtkhdf_write_grid(FvtkhdfFile* file, const std::int32_t* pointBounds, Descriptor origin,
    Descriptor spacing, Descriptor direction, Descriptor x, Descriptor y, Descriptor z)
  {
    run(file, "write_mesh",
      [&]
      {
        const Work define = file->defineGrid(pointBounds,
          origin != nullptr ? geometryOf(origin, spacing, direction) : std::vector<double>());
        const Work writeAxes = x != nullptr ? file->writeAxes(axesOf(x, y, z)) : Work([] {});
        return Work(
          [=]
          {
            define();
            writeAxes();
          });
      });
  }

  void fvtkhdf_write_axes(FvtkhdfFile* file, Descriptor x, Descriptor y, Descriptor z)
  {
    run(file, "write_mesh_geometry", [&] { return file->writeAxes(axesOf(x, y, z)); });
  }

  void fvtkhdf_write_grid_points(FvtkhdfFile* file, Descriptor points,
    const std::int32_t* arrayOrigin, const std::int32_t* writeBounds)
  {
    run(file, "write_mesh_geometry",
      [&]
      {
        return file->writeGridPoints(
          valuesOf(points, "points", Kinds::Reals), {arrayOrigin, writeBounds});
      });
  }

  void fvtkhdf_write_mesh(
    FvtkhdfFile* file, Descriptor points, Descriptor cnode, Descriptor xcnode, Descriptor types)
  {
    run(file,
      points == nullptr    ? "write_mesh_topology"
        : cnode == nullptr ? "write_mesh_geometry"
                           : "write_mesh",
      [&]
      {
        return file->writeMesh(
          points != nullptr ? valuesOf(points, "points", Kinds::Reals) : nullptr,
          cnode == nullptr ? std::vector<Values>()
                           : std::vector{valuesOf(cnode, "cnode", Kinds::Integers),
                               valuesOf(xcnode, "xcnode", Kinds::Integers),
                               valuesOf(types, "types", Kinds::Int8)});
      });
  }

  std::int64_t fvtkhdf_register(
    FvtkhdfFile* file, int where, Descriptor name, Descriptor mold, Descriptor attribute)
  {
    const auto location = static_cast<Location>(where);
    std::int64_t handle = 0;
    run(file, callFor("register_temporal", location),
      [&]
      {
        handle = file->addTemporal(
          location, textOf(name), textOf(attribute), *valuesOf(mold, "mold", kindsAt(location)));
        return Work([] {});
      });
    return handle;
  }

  std::int64_t fvtkhdf_add_static(
    FvtkhdfFile* file, int where, Descriptor name, Descriptor array, Descriptor attribute)
  {
    const auto location = static_cast<Location>(where);
    std::int64_t handle = 0;
    run(file, callFor("write", location),
      [&]
      {
        handle =
          file->addStatic(location, textOf(name), textOf(attribute), *dataAt(location, array));
        return Work([] {});
      });
    return handle;
  }

  void fvtkhdf_write_data(FvtkhdfFile* file, int where, std::int64_t handle, Descriptor array,
    const std::int32_t* arrayOrigin, const std::int32_t* writeBounds, const bool* asVector)
  {
    const auto location = static_cast<Location>(where);
    run(file, callFor("write", location),
      [&]
      {
        return location == Location::Field
          ? file->writeField(handle, dataAt(location, array), *asVector)
          : file->writeTuples(handle, dataAt(location, array), {arrayOrigin, writeBounds});
      });
  }
}
