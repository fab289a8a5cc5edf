#include "Library/System/Processor.h"

#include <sched.h>
#include <unistd.h>

namespace simhdf::os
{

int coresOfMachine()
{
  static const auto cores = static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
  return cores;
}

int coresOfProcess()
{
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                             : coresOfMachine();
}

} // namespace simhdf::os
