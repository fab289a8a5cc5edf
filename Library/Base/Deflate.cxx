#include "Library/Base/Deflate.h"

#include "Library/Base/Buffer.h"
#include "Library/Base/Error.h"
#include "Library/Base/KnownSize.h"

#include <memory>
#include <new>

#if SIMHDF_USE_ISAL
#include <isa-l/igzip_lib.h>
#endif
#if SIMHDF_USE_LIBDEFLATE
#include <libdeflate.h>
#elif SIMHDF_USE_VTK
#include <vtk_zlib.h>
#else
#include <zlib.h>
#endif

namespace simhdf::deflate
{
namespace
{

/// Calls `move(inElements, inShuffled)` for each byte's two positions.
template <class Move>
void forEachShuffledByte(Index count, Index elementSize, const Move& move)
{
  withKnownSize(elementSize,
    [=](auto size)
    {
#pragma omp simd
      for (Index element = 0; element < count; ++element)
      {
        for (Index byte = 0; byte < size; ++byte)
        {
          move(element * size + byte, byte * count + element);
        }
      }
    });
}

#if SIMHDF_USE_ISAL
Index compressFastest(const void* data, Index size, Buffer& stream)
{
  thread_local Buffer workspace(ISAL_DEF_LVL1_DEFAULT);
  const auto state = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(state.get());
  state->level = 1;
  state->level_buf = workspace.as<std::uint8_t>();
  state->level_buf_size = workspace.size();
  state->gzip_flag = IGZIP_ZLIB;
  state->end_of_stream = 1;
  state->next_in = static_cast<std::uint8_t*>(const_cast<void*>(data));
  state->avail_in = size;
  state->next_out = stream.as<std::uint8_t>();
  state->avail_out = std::min<Index>(stream.size(), UINT32_MAX);
  return isal_deflate_stateless(state.get()) == COMP_OK ? state->total_out : 0;
}
#endif

/// The size of the stream, or 0 on failure.
Index compressInto(const void* data, Index size, int level, Buffer& stream)
{
#if SIMHDF_USE_ISAL
  if (level == 1)
  {
    return compressFastest(data, size, stream);
  }
#endif
#if SIMHDF_USE_LIBDEFLATE
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
    libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  return compressor ? static_cast<Index>(libdeflate_zlib_compress(
                        compressor.get(), data, size, stream.data(), stream.size()))
                    : 0;
#else
  uLongf length = stream.size();
  const int status =
    compress2(stream.as<Bytef>(), &length, static_cast<const Bytef*>(data), size, level);
  return status == Z_OK ? static_cast<Index>(length) : 0;
#endif
}

} // namespace

void shuffle(const void* elements, void* shuffled, Index count, Index elementSize)
{
  forEachShuffledByte(count, elementSize,
    [from = static_cast<const char*>(elements), to = static_cast<char*>(shuffled)](
      Index inElements, Index inShuffled) { to[inShuffled] = from[inElements]; });
}

void unshuffle(const void* shuffled, void* elements, Index count, Index elementSize)
{
  forEachShuffledByte(count, elementSize,
    [from = static_cast<const char*>(shuffled), to = static_cast<char*>(elements)](
      Index inElements, Index inShuffled) { to[inElements] = from[inShuffled]; });
}

Bytes compress(const void* data, Index size, int level)
{
  // Data that does not compress grows by five bytes for each block, and blocks have 4 KiB or more.
  Buffer stream(size + size / 512 + 1024);
  const Index length = compressInto(data, size, level, stream);
  if (length == 0)
  {
    throw Error(text("cannot compress ", size, " bytes at level ", level));
  }
  return {stream.as<char>(), stream.as<char>() + length};
}

bool expand(const void* stream, Index streamSize, void* data, Index size)
{
#if SIMHDF_USE_LIBDEFLATE
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
    libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor)
  {
    throw std::bad_alloc();
  }
  return libdeflate_zlib_decompress(decompressor.get(), stream, streamSize, data, size, nullptr) ==
    LIBDEFLATE_SUCCESS;
#else
  uLongf length = size;
  const int status =
    uncompress(static_cast<Bytef*>(data), &length, static_cast<const Bytef*>(stream), streamSize);
  return status == Z_OK && static_cast<Index>(length) == size;
#endif
}

} // namespace simhdf::deflate
