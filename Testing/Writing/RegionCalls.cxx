// The region library behind a C interface, through which Support/region.py drives it on all of
// ParaView's ranks. Each call gives its error, or an empty string.

#include "Core/Controller.h"
#include "Library/Base/Ranks.h"
#include <simhdf/StructuredGridFile.h>

#include <vtkMultiProcessController.h>

#include <algorithm>

namespace
{

using namespace simhdf;

std::optional<StructuredGridFile> file;
std::string warnings;

template <class Call>
const char* errorOf(const Call& call)
{
  static std::string error;
  try
  {
    call();
    error.clear();
  }
  catch (const std::runtime_error& exception)
  {
    error = exception.what();
  }
  return error.c_str();
}

Extent extentAt(const std::int64_t* bounds)
{
  Extent extent{};
  std::copy_n(bounds, extent.size(), extent.begin());
  return extent;
}

/// From NumPy's kind and item size.
NumberType numberType(char kind, int bytes)
{
  return {bytes, kind == 'f', kind != 'u'};
}

} // namespace

extern "C"
{
  const char* regionOpen(const char* path, const std::int64_t* grid, int meshMode, int existingFile,
    int compressionLevel, int backEnd, int largestChunk, int leftOutIsAbsent, int replaceOnClose)
  {
    WriteOptions options{static_cast<MeshMode>(meshMode), static_cast<ExistingFile>(existingFile),
      compressionLevel, leftOutIsAbsent != 0, replaceOnClose != 0, static_cast<BackEnd>(backEnd)};
    options.largestChunk = largestChunk;
    options.mpiHints = {{"romio_ds_write", "disable"}};
    options.warn = [](const std::string& message) { warnings += message + '\n'; };
    warnings.clear();
    const Ranks ranks = ranksOf(vtkMultiProcessController::GetGlobalController());
    return errorOf([&] { file.emplace(ranks, path, extentAt(grid), options); });
  }

  const char* regionBegin(double time)
  {
    return errorOf([&] { file->beginStep(time); });
  }

  /// `bounds` has the held and the taken extent of each block.
  const char* regionWrite(int kind, const char* name, char numberKind, int bytes, int components,
    int blocks, const void* const* values, const std::int64_t* bounds)
  {
    GridArray array{
      static_cast<GridArray::Kind>(kind), name, numberType(numberKind, bytes), components, {}};
    for (int i = 0; i < blocks; ++i, bounds += 12)
    {
      array.blocks.push_back({values[i], extentAt(bounds), extentAt(bounds + 6)});
    }
    return errorOf([&] { file->write(array); });
  }

  const char* regionNumbers(
    const char* name, char numberKind, int bytes, const void* values, int tuples, int components)
  {
    const FieldArray array{name, numberType(numberKind, bytes), values, tuples, components};
    return errorOf([&] { file->write(array); });
  }

  const char* regionTexts(const char* name, const char* const* values, int count)
  {
    const std::vector<std::string> texts(values, values + count);
    return errorOf([&] { file->write(fieldData(name, texts.data(), count)); });
  }

  const char* regionEnd()
  {
    return errorOf([] { file->endStep(); });
  }

  const char* regionFlush()
  {
    return errorOf([] { file->flush(); });
  }

  const char* regionClose()
  {
    return errorOf([] { file->close(); });
  }

  /// Destroys the file object, and gives all its warnings.
  const char* regionDrop()
  {
    file.reset();
    return warnings.c_str();
  }
}
