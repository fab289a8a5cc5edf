#include "Library/Base/Buffer.h"

#include "Library/Base/Slab.h"
#include "Library/System/Memory.h"

#include <algorithm>
#include <new>
#include <tuple>
#include <utility>

namespace simhdf
{
namespace
{

constexpr Index hugePageSize = Index{2} << 20;

// Below this, memory that malloc has just taken back is faster than fresh huge pages.
constexpr Index smallestHugeBuffer = 4 * hugePageSize;

thread_local BufferRecycling* recycling = nullptr;

} // namespace

Buffer::Buffer(Index count, Index elementSize)
  : size_(volume(Shape{count, elementSize}))
{
  const bool huge = size_ >= smallestHugeBuffer;
  void* memory = huge && recycling != nullptr ? recycling->take(size_) : nullptr;
  if (size_ < 0 || (huge && size_ > os::physicalMemory()) ||
    (memory == nullptr &&
      posix_memalign(&memory, huge ? hugePageSize : 64, std::max<Index>(size_, 1)) != 0))
  {
    throw std::bad_alloc();
  }
  bytes_.reset(static_cast<std::byte*>(memory));
  if (huge)
  {
    os::preferHugePages(memory, size_);
  }
}

std::byte* Buffer::reserve(Index bytes)
{
  if (bytes > size_ || !bytes_)
  {
    bytes_.reset();
    *this = Buffer(bytes);
  }
  return data();
}

void Buffer::resize(Index bytes)
{
  void* moved = std::realloc(bytes_.get(), std::max<Index>(bytes, 1));
  if (moved == nullptr)
  {
    throw std::bad_alloc();
  }
  std::ignore = bytes_.release();
  bytes_.reset(static_cast<std::byte*>(moved));
  size_ = bytes;
}

void* Buffer::release()
{
  size_ = 0;
  return bytes_.release();
}

void Buffer::free(void* memory)
{
  if (recycling != nullptr && os::allocatedSize(memory) >= smallestHugeBuffer)
  {
    auto& waiting = recycling->waiting_;
    std::rotate(waiting.begin(), waiting.begin() + 1, waiting.end());
    std::swap(memory, waiting.back());
  }
  std::free(memory);
}

BufferRecycling::BufferRecycling()
  : outer_(std::exchange(recycling, this))
{
}

BufferRecycling::~BufferRecycling()
{
  recycling = outer_;
  freeAll();
}

void* BufferRecycling::take(Index size)
{
  for (void*& memory : waiting_)
  {
    if (Range{size, size + 2 * hugePageSize}.contains(os::allocatedSize(memory)))
    {
      return std::exchange(memory, nullptr);
    }
  }
  freeAll();
  return nullptr;
}

void BufferRecycling::freeAll()
{
  for (void*& memory : waiting_)
  {
    std::free(std::exchange(memory, nullptr));
  }
}

} // namespace simhdf
