/**
 * What Linux offers for large buffers.
 */
#pragma once

#include <cstdint>

namespace simhdf::os
{

/// The memory that this machine has, in bytes.
std::int64_t physicalMemory();

/// What `malloc` or its kin has set aside for `memory`, which may be null.
std::int64_t allocatedSize(void* memory);

/// Asks that a range be backed by huge pages. The system is free to say no.
void preferHugePages(void* first, std::int64_t bytes);

/// Maps the pages of a range that is about to be filled. One call costs less than a fault for each.
void touchPages(void* first, std::int64_t bytes);

} // namespace simhdf::os
