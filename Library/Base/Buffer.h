/**
 * Uninitialised memory for bulk data. A large buffer lies on huge pages where the system allows,
 * because page faults, not I/O, are most of the cost of reading a cached file.
 *
 *   Buffer buffer(count, sizeof(double));
 *   double* values = buffer.as<double>();
 */
#pragma once

#include "Library/Base/Range.h"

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

  /// Gives up the memory, which the caller hands to `std::free`.
  void* release();

private:
  struct Free
  {
    void operator()(std::byte* bytes) const { std::free(bytes); }
  };

  std::unique_ptr<std::byte, Free> bytes_;
  Index size_ = 0;
};

} // namespace simhdf
