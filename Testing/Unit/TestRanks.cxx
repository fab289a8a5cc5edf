#include "Library/Base/Threads.h"
#include "Testing/Unit/AllRanks.h"

#include <gmock/gmock.h>

#include <atomic>
#include <thread>
#include <utility>

#include <sched.h>
#include <unistd.h>

namespace simhdf
{
namespace
{

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Ranks, AFailureAtAnyStageEndsTheWorkOnAll)
{
  const Ranks ranks = allRanks();
  const std::vector<std::function<void()>> stages{[&] { ranks.checkpoint(); },
    [&] { ranks.broadcast(std::string("text")); }, [&] { ranks.allGather(ranks.rank()); },
    [&] {
      ranks.exchange(Ranks::Mail<int>{{0, 1}});
    },
    [] {}};
  for (int culprit = 0; culprit < ranks.size(); ++culprit)
  {
    for (std::size_t failing = 0; failing < stages.size(); ++failing)
    {
      const auto work = [&]
      {
        for (std::size_t stage = 0; stage < stages.size(); ++stage)
        {
          if (stage == failing && ranks.rank() == culprit)
          {
            throw Error("file", "object", text("rank ", culprit));
          }
          stages[stage]();
        }
      };
      EXPECT_THAT(
        [&] { ranks.together(work); }, ThrowsMessage<Error>(text("file: object: rank ", culprit)));
    }
  }
}

TEST(Ranks, AFailedAllocationIsAnError)
{
  const Ranks ranks = allRanks();
  const auto work = [&] { ranks.broadcast(Bytes(ranks.isRoot() ? SIZE_MAX - ranks.size() : 0)); };
  EXPECT_THAT([&] { ranks.together(work); }, ThrowsMessage<Error>("out of memory"));
}

TEST(Ranks, RanksThatAreOutOfStepGetAnError)
{
  const Ranks ranks = allRanks();
  const auto work = [&]
  {
    if (ranks.rank() == 1)
    {
      ranks.broadcast(1);
    }
  };
  if (ranks.size() > 1)
  {
    EXPECT_THAT([&] { ranks.together(work); }, ThrowsMessage<Error>(HasSubstr("out of step")));
  }
  EXPECT_EQ(ranks.maximum(ranks.rank()), ranks.size() - 1);
}

/// SIMHDF_MESSAGE_BYTES=2500000000 tries a real message past MPI's counts.
TEST(Ranks, LongMessagesGoInParts)
{
  const Ranks ranks = allRanks();
  const char* realSize = std::getenv("SIMHDF_MESSAGE_BYTES");
  const Index size = realSize != nullptr ? std::stoll(realSize) : 10'000;
  const Index usualLimit = Ranks::largestMessage;
  Ranks::largestMessage = realSize != nullptr ? usualLimit : 1024;
  const auto letter = [](Index position) { return static_cast<char>(position % 251); };

  const int last = ranks.size() - 1;
  Ranks::Mail<Bytes> mail;
  for (Index i = 0; i < (ranks.rank() == last ? size : 0); ++i)
  {
    mail[0].push_back(letter(i));
  }
  const Bytes arrived = ranks.broadcast(std::move(ranks.exchange(std::move(mail))[last]));
  Ranks::largestMessage = usualLimit;

  ASSERT_EQ(static_cast<Index>(arrived.size()), size);
  Index position = 0;
  EXPECT_TRUE(std::all_of(
    arrived.begin(), arrived.end(), [&](char byte) { return byte == letter(position++); }));
}

TEST(Threads, TheFirstFailureInTaskOrderIsTheOneThrown)
{
  for (int round = 0; round < 50; ++round)
  {
    const auto task = [](Index number)
    {
      if (number >= 700)
      {
        throw Error(text("task ", number));
      }
    };
    EXPECT_THAT([&] { parallelFor(1000, task); }, ThrowsMessage<Error>("task 700"));
  }
}

TEST(Threads, RanksOnOneMachineShareItsCores)
{
  const Ranks ranks = allRanks();
  cpu_set_t allowed;
  ASSERT_EQ(sched_getaffinity(0, sizeof allowed, &allowed), 0);
  const long share = sysconf(_SC_NPROCESSORS_ONLN) / ranks.size();
  EXPECT_EQ(threadCount(), std::clamp<long>(std::min<long>(share, CPU_COUNT(&allowed)), 1, 16));
}

TEST(Threads, ALoopRunsOnAllThreadsAtOnce)
{
  std::atomic<int> started = 0;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  parallelFor(threadCount(),
    [&](Index)
    {
      for (++started; started < threadCount(); std::this_thread::yield())
      {
        ASSERT_LT(std::chrono::steady_clock::now(), deadline);
      }
    });
}

} // namespace
} // namespace simhdf
