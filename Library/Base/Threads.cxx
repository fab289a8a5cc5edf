#include "Library/Base/Threads.h"

#include "Library/System/Processor.h"

#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace simhdf
{
namespace
{

// Memory bandwidth, not cores, limits these loops beyond this.
constexpr int mostThreads = 16;

std::atomic<int> ranksSharingMachine{1};
thread_local bool insideLoop = false;
thread_local std::function<void()> pollInterrupt;

/// Hands out tasks in order, and none past the first that failed.
class TaskQueue
{
public:
  TaskQueue(Index count, const std::function<void(Index)>& runTask)
    : end_(count)
    , runTask_(runTask)
  {
  }

  void work()
  {
    const bool wasInsideLoop = std::exchange(insideLoop, true);
    for (Index task = next_++; task < end_; task = next_++)
    {
      try
      {
        if (pollInterrupt)
        {
          pollInterrupt();
        }
        runTask_(task);
      }
      catch (...)
      {
        const std::lock_guard lock(mutex_);
        if (task < end_)
        {
          end_ = task;
          failure_ = std::current_exception();
        }
      }
    }
    insideLoop = wasInsideLoop;
  }

  void throwFailure() const
  {
    if (failure_)
    {
      std::rethrow_exception(failure_);
    }
  }

private:
  std::atomic<Index> next_{0};
  std::atomic<Index> end_;
  const std::function<void(Index)>& runTask_;
  std::mutex mutex_;
  std::exception_ptr failure_;
};

} // namespace

int threadCount()
{
  const int cores = std::min(os::coresOfMachine() / ranksSharingMachine, os::coresOfProcess());
  return std::clamp(cores, 1, mostThreads);
}

void shareMachineWith(int ranksOnMachine)
{
  ranksSharingMachine = ranksOnMachine;
}

void parallelFor(Index taskCount, const std::function<void(Index)>& runTask)
{
  if (taskCount == 1)
  {
    runTask(0);
    return;
  }
  TaskQueue queue(taskCount, runTask);
  const Index threads = insideLoop ? 1 : std::min<Index>(threadCount(), taskCount);
  std::vector<std::thread> helpers;
  helpers.reserve(threads);
  try
  {
    for (Index i = 1; i < threads; ++i)
    {
      helpers.emplace_back([&queue] { queue.work(); });
    }
  }
  catch (const std::system_error&)
  {
    // Under a limit on memory or processes, the threads that did start take all the tasks.
  }
  queue.work();
  for (std::thread& helper : helpers)
  {
    helper.join();
  }
  queue.throwFailure();
}

void parallelForBlocks(Range range, const std::function<void(Range)>& runBlock, Index blockSize)
{
  parallelFor(divideRoundingUp(range.size(), blockSize),
    [&](Index block)
    {
      const Index begin = range.begin + block * blockSize;
      runBlock({begin, std::min(begin + blockSize, range.end)});
    });
}

void parallelForRuns(Index taskCount, const std::function<void(Range)>& runTasks)
{
  // Runs get shorter towards the end, so that all threads finish together.
  constexpr Index longestRun = 32;
  const Index shares = taskCount > 1 ? Index{2} * threadCount() : 1;
  std::vector<Range> runs;
  for (Index next = 0; next < taskCount; next = runs.back().end)
  {
    runs.push_back({next, next + std::clamp<Index>((taskCount - next) / shares, 1, longestRun)});
  }
  parallelFor(static_cast<Index>(runs.size()), [&](Index run) { runTasks(runs[run]); });
}

LoopInterrupt::LoopInterrupt(std::function<void()> poll)
  : outer_(std::exchange(pollInterrupt, std::move(poll)))
{
}

LoopInterrupt::~LoopInterrupt()
{
  pollInterrupt = std::move(outer_);
}

} // namespace simhdf
