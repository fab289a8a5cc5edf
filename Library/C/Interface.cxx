// The C interface. A null pointer or an unknown number among the arguments becomes a value that the
// C++ interface refuses, so that all ranks learn of it.

#include <simhdf/File.h>
#include <simhdf/simhdf.h>

#include "Library/C/Handles.h"

#include <algorithm>
#include <iterator>
#include <sstream>
#include <stdexcept>

namespace
{

using namespace simhdf;
using namespace simhdf::c;

/// It has a fixed size, since keeping a message must not fail.
thread_local std::array<char, 8192> lastError{};

template <class Work>
simhdf_status statusOf(const Work& work) noexcept
{
  const auto keep = [](std::string_view message)
  { lastError[message.copy(lastError.data(), lastError.size() - 1)] = '\0'; };
  try
  {
    work();
    keep("");
    return SIMHDF_OK;
  }
  catch (const std::exception& exception)
  {
    keep(exception.what());
  }
  catch (...)
  {
    keep("a callback has thrown an exception");
  }
  return SIMHDF_ERROR;
}

std::string textOf(const char* text)
{
  return text != nullptr ? text : "";
}

template <class Handle>
Handle*& cleared(Handle** result)
{
  if (result == nullptr)
  {
    throw std::runtime_error("the place for the new handle is null");
  }
  return *result = nullptr;
}

template <class Choice>
Choice choiceOf(int number)
{
  return static_cast<Choice>(std::min(static_cast<unsigned>(number), 255U));
}

WriteOptions optionsOf(const simhdf_options& given)
{
  WriteOptions options{choiceOf<MeshMode>(given.mesh_mode),
    choiceOf<ExistingFile>(given.existing_file), given.compression_level,
    given.left_out_is_absent != 0, given.replace_on_close != 0, choiceOf<BackEnd>(given.back_end)};
  options.arraysMayChangeType = given.arrays_may_change_type != 0;
  options.largestChunk = given.largest_chunk != 0 ? given.largest_chunk : options.largestChunk;
  for (const char* const* hint = given.mpi_hints;
       hint != nullptr && hint[0] != nullptr && hint[1] != nullptr; hint += 2)
  {
    options.mpiHints[hint[0]] = hint[1];
  }
  if (given.warn != nullptr)
  {
    options.warn = [given](const std::string& message)
    { given.warn(message.c_str(), given.context); };
  }
  if (given.progress != nullptr)
  {
    options.progress = [given](double fraction)
    {
      if (given.progress(fraction, given.context) != 0)
      {
        throw std::runtime_error("cancelled by the progress callback");
      }
    };
  }
  return options;
}

simhdf_status openOn(
  Communicator ranks, const char* path, const simhdf_options* options, simhdf_file** file)
{
  return statusOf(
    [&]
    {
      simhdf_file*& handle = cleared(file);
      handle = handleFor(std::make_shared<File>(
        ranks, textOf(path), optionsOf(options != nullptr ? *options : simhdf_options{})));
    });
}

template <class Add>
simhdf_status addTo(simhdf_file* file, simhdf_dataset** dataset, const Add& add)
{
  return statusOf(
    [&]
    {
      simhdf_dataset*& handle = cleared(dataset);
      handle = handleFor(file, add(*fileOf(file)));
    });
}

template <class T, std::size_t Size>
std::array<T, Size> valuesOr(const T* values, std::array<T, Size> otherwise)
{
  std::copy_n(values, values != nullptr ? Size : 0, otherwise.begin());
  return otherwise;
}

NumberType numberTypeOf(int type)
{
  constexpr std::array types{NumberType::of<double>(), NumberType::of<float>(),
    NumberType::of<std::int8_t>(), NumberType::of<std::int16_t>(), NumberType::of<std::int32_t>(),
    NumberType::of<std::int64_t>(), NumberType::of<std::uint8_t>(), NumberType::of<std::uint16_t>(),
    NumberType::of<std::uint32_t>(), NumberType::of<std::uint64_t>()};
  return static_cast<std::size_t>(type) < types.size() ? types[type] : NumberType{0};
}

template <class Array>
Array describe(const simhdf_array& given)
{
  constexpr int mostComponents = 1 << 16;
  Array array;
  array.name = textOf(given.name);
  array.type = numberTypeOf(given.type);
  array.components = given.components != 0 ? given.components
    : given.location == SIMHDF_POINTS      ? 3
                                           : 1;
  for (int i = 0;
       given.component_names != nullptr && i < std::min(array.components, mostComponents); ++i)
  {
    array.componentNames.push_back(textOf(given.component_names[i]));
  }
  array.isStatic = given.is_static != 0;
  array.label = textOf(given.label);
  return array;
}

template <class Array>
Array describeTuples(const simhdf_array* given)
{
  const simhdf_array known = given != nullptr ? *given : simhdf_array{};
  auto array = describe<Array>(known);
  constexpr std::array kinds{
    GridArray::Kind::PointData, GridArray::Kind::CellData, GridArray::Kind::Points};
  array.kind = static_cast<std::size_t>(known.location) < kinds.size()
    ? kinds[known.location]
    : choiceOf<GridArray::Kind>(-1);
  std::istringstream words(textOf(known.attributes));
  array.attributes.assign(std::istream_iterator<std::string>(words), {});
  return array;
}

Ids idsOf(const simhdf_ids& given)
{
  Ids ids;
  ids.values = given.values;
  ids.count = given.count;
  ids.bytes = given.type == SIMHDF_INT32             ? 4
    : given.type == SIMHDF_INT64 || given.count == 0 ? 8
                                                     : 0;
  return ids;
}

} // namespace

const char* simhdf_error_message(void)
{
  return lastError.data();
}

simhdf_status simhdf_open(const char* path, const simhdf_options* options, simhdf_file** file)
{
  return openOn({}, path, options, file);
}

#if SIMHDF_USE_MPI
simhdf_status simhdf_open_mpi(
  MPI_Comm ranks, const char* path, const simhdf_options* options, simhdf_file** file)
{
  return openOn(ranks, path, options, file);
}

simhdf_status simhdf_open_fortran_mpi(
  MPI_Fint ranks, const char* path, const simhdf_options* options, simhdf_file** file)
{
  return openOn(MPI_Comm_f2c(ranks), path, options, file);
}
#endif

simhdf_status simhdf_begin_step(simhdf_file* file, double time)
{
  return statusOf([&] { fileOf(file)->beginStep(time); });
}

simhdf_status simhdf_begin_step_at_position(simhdf_file* file, double position)
{
  return statusOf([&] { fileOf(file)->beginStepAtPosition(position); });
}

simhdf_status simhdf_end_step(simhdf_file* file)
{
  return statusOf([&] { fileOf(file)->endStep(); });
}

simhdf_status simhdf_commit(simhdf_file* file)
{
  return statusOf([&] { fileOf(file)->commit(); });
}

simhdf_status simhdf_flush(simhdf_file* file)
{
  return statusOf([&] { fileOf(file)->flush(); });
}

simhdf_status simhdf_close(simhdf_file* file)
{
  return statusOf([&] { release(file)->close(); });
}

simhdf_status simhdf_discard(simhdf_file* file)
{
  return statusOf([&] { release(file); });
}

simhdf_status simhdf_add_structured_grid(
  simhdf_file* file, const char* name, const int64_t* grid, simhdf_dataset** dataset)
{
  return addTo(file, dataset,
    [&](File& open) { return open.addStructuredGrid(textOf(name), valuesOr(grid, emptyExtent)); });
}

simhdf_status simhdf_add_image(simhdf_file* file, const char* name, const int64_t* grid,
  const double* origin, const double* spacing, const double* direction, simhdf_dataset** dataset)
{
  const ImageGeometry usual;
  const ImageGeometry geometry{valuesOr(origin, usual.origin), valuesOr(spacing, usual.spacing),
    valuesOr(direction, usual.direction)};
  return addTo(file, dataset,
    [&](File& open) { return open.addImage(textOf(name), valuesOr(grid, emptyExtent), geometry); });
}

simhdf_status simhdf_add_rectilinear_grid(
  simhdf_file* file, const char* name, const int64_t* grid, simhdf_dataset** dataset)
{
  return addTo(file, dataset,
    [&](File& open) { return open.addRectilinearGrid(textOf(name), valuesOr(grid, emptyExtent)); });
}

simhdf_status simhdf_add_unstructured_grid(
  simhdf_file* file, const char* name, simhdf_dataset** dataset)
{
  return addTo(file, dataset, [&](File& open) { return open.addUnstructuredGrid(textOf(name)); });
}

simhdf_status simhdf_write_boxes(
  simhdf_dataset* dataset, const simhdf_array* array, const simhdf_box* boxes, int64_t count)
{
  return statusOf(
    [&]
    {
      // A box whose bounds are missing is taken to lie outside any grid.
      constexpr Extent nowhere{INT64_MAX, INT64_MAX, 0, 0, 0, 0};
      auto described = describeTuples<GridArray>(array);
      for (int64_t i = 0; i < (boxes != nullptr ? count : std::min<int64_t>(count, 1)); ++i)
      {
        const simhdf_box box = boxes != nullptr ? boxes[i] : simhdf_box{};
        const Extent held = valuesOr(box.held, nowhere);
        described.blocks.push_back({box.values, held, valuesOr(box.taken, held)});
      }
      datasetOf(dataset).write(described);
    });
}

simhdf_status simhdf_write_axes(
  simhdf_dataset* dataset, int type, const void* const* axes, const int64_t* counts)
{
  Axes described{numberTypeOf(type), {}};
  for (std::size_t axis = 0; axis < 3 && axes != nullptr && counts != nullptr; ++axis)
  {
    described.values[axis] = {axes[axis], counts[axis]};
  }
  return statusOf([&] { datasetOf(dataset).write(described); });
}

simhdf_status simhdf_write_cells(simhdf_dataset* dataset, const simhdf_cells* cells)
{
  const simhdf_cells given = cells != nullptr ? *cells : simhdf_cells{};
  const Cells described{given.point_count, given.types, given.count, idsOf(given.offsets),
    idsOf(given.connectivity), idsOf(given.cell_face_offsets), idsOf(given.cell_faces),
    idsOf(given.face_offsets), idsOf(given.face_connectivity), given.first_id};
  return statusOf([&] { datasetOf(dataset).write(described); });
}

simhdf_status simhdf_write_rows(
  simhdf_dataset* dataset, const simhdf_array* array, const void* values, int64_t tuples)
{
  return statusOf(
    [&]
    {
      auto described = describeTuples<MeshArray>(array);
      described.parts = {{values, tuples}};
      datasetOf(dataset).write(described);
    });
}

simhdf_status simhdf_write_field(
  simhdf_dataset* dataset, const simhdf_array* array, const void* values, int64_t tuples)
{
  return statusOf(
    [&]
    {
      simhdf_array given = array != nullptr ? *array : simhdf_array{};
      given.location = SIMHDF_POINT_DATA;
      auto described = describe<FieldArray>(given);
      described.values = values;
      described.tuples = tuples;
      std::vector<std::string> texts;
      if (given.type == SIMHDF_TEXT)
      {
        const auto* first = static_cast<const char* const*>(values);
        std::transform(first, first + (first != nullptr ? std::max<int64_t>(tuples, 0) : 0),
          std::back_inserter(texts), textOf);
        described.type.reset();
        described.values = texts.data();
      }
      datasetOf(dataset).write(described);
    });
}
