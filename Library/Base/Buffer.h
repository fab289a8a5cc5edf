/**
 * Uninitialised memory for bulk data. A large buffer lies on huge pages where the system allows,
 * because page faults, not I/O, are most of the cost of reading a cached file.
 *
 *   Buffer buffer(count, sizeof(double));
 *   double* values = buffer.as<double>();
 */
#pragma once

#include "Library/Base/Range.h"

#include <array>
#include <cstddef>
#include <cstdlib>
#include <memory>

namespace simhdf
{

class Buffer
{
public:
  Buffer() = default;

  /// Throws std::bad_alloc, at once if the machine does not have that much memory at all.
  explicit Buffer(Index count, Index elementSize = 1);

  std::byte* data() const { return bytes_.get(); }
  Index size() const { return size_; }

  template <class T>
  T* as() const
  {
    return reinterpret_cast<T*>(bytes_.get());
  }

  /// Makes room for at least `bytes`, without keeping the content.
  std::byte* reserve(Index bytes);

  /// Keeps the content. A large buffer grows by remapping its pages, without a copy.
  void resize(Index bytes);

  /// Gives up the memory, which the caller hands to `free` below.
  void* release();
  static void free(void* memory);

private:
  struct Free
  {
    void operator()(std::byte* bytes) const { Buffer::free(bytes); }
  };

  std::unique_ptr<std::byte, Free> bytes_;
  Index size_ = 0;
};

/// While this lives, a large buffer that its thread frees can serve the next one of that size. The
/// system then need not clear new pages, which is a third of the cost of reading a step. A buffer
/// of any other size first frees all that wait, so no more memory is in use than without this.
class BufferRecycling
{
public:
  BufferRecycling();
  ~BufferRecycling();
  BufferRecycling(const BufferRecycling&) = delete;
  BufferRecycling& operator=(const BufferRecycling&) = delete;

private:
  friend class Buffer;

  /// Null if none fits.
  void* take(Index size);
  void freeAll();

  BufferRecycling* outer_;
  std::array<void*, 8> waiting_{};
};

} // namespace simhdf
