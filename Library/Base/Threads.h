/**
 * Loops on the cores that this rank may use.
 *
 *   parallelFor(tiles.size(), [&](Index tile) { ... });
 *   parallelForBlocks({ 0, count }, [&](Range block) { ... });
 *
 * The first exception in task order reaches the caller, so an error does not depend on timing.
 * A loop inside another runs on its caller's thread, unless the outer loop has a single task.
 *
 * vtkSMPTools is not used: its back end is a process-wide setting, often sequential, and it knows
 * nothing of the other ranks on the machine.
 */
#pragma once

#include "Library/Base/Range.h"

#include <functional>

namespace simhdf
{

/// The cores that this process is bound to, or its share of the machine if that is less.
int threadCount();

/// Says how many ranks share this machine's cores. Ranks calls it.
void shareMachineWith(int ranksOnMachine);

void parallelFor(Index taskCount, const std::function<void(Index task)>& runTask);

/// The default block is worth a thread's start when each index costs about a nanosecond.
void parallelForBlocks(
  Range range, const std::function<void(Range block)>& runBlock, Index blockSize = 1 << 18);

/// For tasks that fill consecutive memory. Each thread takes a run of them, so that threads seldom
/// meet in one huge page, and a run can share its scratch memory.
void parallelForRuns(Index taskCount, const std::function<void(Range tasks)>& runTasks);

/// While it lives, loops that this thread starts call `poll` between tasks. It may throw to end
/// them.
class LoopInterrupt
{
public:
  explicit LoopInterrupt(std::function<void()> poll);
  ~LoopInterrupt();
  LoopInterrupt(const LoopInterrupt&) = delete;
  LoopInterrupt& operator=(const LoopInterrupt&) = delete;

private:
  std::function<void()> outer_;
};

} // namespace simhdf
