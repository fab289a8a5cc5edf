// Preloaded into a process, this counts the HDF5 files that it opens and its calls to MPI.

#include <mpi.h>

#include <cstdarg>
#include <string_view>

#include <dlfcn.h>
#include <fcntl.h>

namespace
{

long opens = 0;
long messages = 0;
long collectives = 0;

int countedOpen(const char* symbol, const char* path, int flags, mode_t mode)
{
  const std::string_view name = path;
  opens += name.find(".h5") != name.npos || name.find(".vtkhdf") != name.npos ? 1 : 0;
  return reinterpret_cast<int (*)(const char*, int, ...)>(dlsym(RTLD_NEXT, symbol))(
    path, flags, mode);
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
#define COUNT_OPEN(name)                                                                           \
  int name(const char* path, int flags, ...)                                                       \
  {                                                                                                \
    va_list rest;                                                                                  \
    va_start(rest, flags);                                                                         \
    const mode_t mode = (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;                         \
    va_end(rest);                                                                                  \
    return countedOpen(#name, path, flags, mode);                                                  \
  }

#define COUNT_MPI(counter, name, parameters, arguments)                                            \
  int MPI_##name parameters                                                                        \
  {                                                                                                \
    ++counter;                                                                                     \
    return PMPI_##name arguments;                                                                  \
  }

extern "C"
{
  void simhdfCallCounts(long* counts)
  {
    counts[0] = opens;
    counts[1] = messages;
    counts[2] = collectives;
  }

  COUNT_OPEN(open)
  COUNT_OPEN(open64)

  COUNT_MPI(messages, Isend,
    (const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm group,
      MPI_Request* request),
    (data, count, type, to, tag, group, request))
  COUNT_MPI(collectives, Allreduce,
    (const void* in, void* out, int count, MPI_Datatype type, MPI_Op operation, MPI_Comm group),
    (in, out, count, type, operation, group))
  COUNT_MPI(collectives, Reduce_scatter_block,
    (const void* in, void* out, int count, MPI_Datatype type, MPI_Op operation, MPI_Comm group),
    (in, out, count, type, operation, group))
  COUNT_MPI(collectives, Bcast,
    (void* data, int count, MPI_Datatype type, int root, MPI_Comm group),
    (data, count, type, root, group))
  COUNT_MPI(collectives, Gather,
    (const void* in, int count, MPI_Datatype type, void* out, int outCount, MPI_Datatype outType,
      int root, MPI_Comm group),
    (in, count, type, out, outCount, outType, root, group))
  COUNT_MPI(collectives, Scatter,
    (const void* in, int count, MPI_Datatype type, void* out, int outCount, MPI_Datatype outType,
      int root, MPI_Comm group),
    (in, count, type, out, outCount, outType, root, group))
  COUNT_MPI(messages, Send,
    (const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm group),
    (data, count, type, to, tag, group))
  COUNT_MPI(collectives, Barrier, (MPI_Comm group), (group))
}
// NOLINTEND(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
