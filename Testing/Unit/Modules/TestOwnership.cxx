#include "Library/Base/Slab.h"
#include "Testing/Unit/RandomBox.h"
#include "Writers/Pipeline/Ownership.h"

#include <gtest/gtest.h>

namespace simhdf
{
namespace
{

TEST(Ownership, GivesEachIndexToTheFirstPieceForWhichItIsNoGhost)
{
  std::mt19937 random(2);
  const Box whole = Box::ofSize(6, 5, 4);
  for (int round = 0; round < 100; ++round)
  {
    std::vector<pipeline::Holding> pieces(4);
    for (auto& [held, core] : pieces)
    {
      held = randomBoxWithin(whole, random);
      core = randomBoxWithin(held, random);
    }
    std::vector<int> expected(whole.volume());
    std::vector<int> found(whole.volume());
    const auto forEachIn = [&](const Box& box, std::vector<int>& marks, const auto& change)
    {
      forEachRun(box.slab(), whole.slab(), box.slab(),
        [&](Index start, Index, Index length) { std::for_each_n(&marks[start], length, change); });
    };
    for (const auto part : {&pipeline::Holding::core, &pipeline::Holding::held})
    {
      for (int i = 0; i < 4; ++i)
      {
        forEachIn(pieces[i].*part, expected, [&](int& mark) { mark = mark != 0 ? mark : i + 1; });
      }
    }
    for (int i = 0; i < 4; ++i)
    {
      for (const Box& box : pipeline::ownedBoxes(pieces, i))
      {
        forEachIn(box, found, [&](int& mark) { mark = 10 * mark + i + 1; });
      }
    }
    ASSERT_EQ(found, expected);
  }
}

} // namespace
} // namespace simhdf
