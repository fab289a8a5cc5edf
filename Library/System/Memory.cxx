#include "Library/System/Memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace simhdf::os
{

std::int64_t physicalMemory()
{
  return std::int64_t{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
}

std::int64_t allocatedSize(void* memory)
{
  return static_cast<std::int64_t>(malloc_usable_size(memory));
}

void preferHugePages(void* first, std::int64_t bytes)
{
  madvise(first, bytes, MADV_HUGEPAGE);
}

void touchPages([[maybe_unused]] void* first, [[maybe_unused]] std::int64_t bytes)
{
#ifdef MADV_POPULATE_WRITE
  constexpr std::int64_t worthACall = 64 << 10;
  if (bytes >= worthACall)
  {
    const auto intoPage = reinterpret_cast<std::uintptr_t>(first) % sysconf(_SC_PAGESIZE);
    madvise(static_cast<char*>(first) - intoPage, bytes + intoPage, MADV_POPULATE_WRITE);
  }
#endif
}

} // namespace simhdf::os
