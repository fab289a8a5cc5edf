#include "Library/Base/RowSet.h"

#include <gtest/gtest.h>

#include <random>
#include <set>
#include <utility>

namespace simhdf
{
namespace
{

std::set<Index> membersOf(const RowSet& set)
{
  std::set<Index> rows;
  for (const Range run : set.runs())
  {
    for (Index row = run.begin; row < run.end; ++row)
    {
      rows.insert(row);
    }
  }
  return rows;
}

TEST(RowSet, AgreesWithAPlainSet)
{
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round)
  {
    const Range span = Range{0, 1 + round}.shifted(round % 2 == 0 ? 0 : Index{1} << 40);
    const auto draw = [&]
    {
      std::vector<Index> rows(random() % 150);
      std::generate(rows.begin(), rows.end(), [&] { return span.begin + random() % span.size(); });
      return rows;
    };
    const std::vector<Index> rowsOfA = draw();
    const RowSet a = RowSet::of(rowsOfA);
    const RowSet b = RowSet::of(draw());
    const std::set<Index> inA = membersOf(a);
    const std::set<Index> inB = membersOf(b);
    ASSERT_EQ(inA, std::set<Index>(rowsOfA.begin(), rowsOfA.end()));
    ASSERT_EQ(a.size(), static_cast<Index>(inA.size()));

    const std::set<Index> either = membersOf(unite(a, b));
    const std::set<Index> both = membersOf(intersection(a, b));
    const std::set<Index> onlyA = membersOf(difference(a, b));
    const RowPositions positions(a);
    Index position = 0;
    for (Index row = span.begin - 2; row < span.end + 2; ++row)
    {
      const bool isInA = inA.count(row) > 0;
      const bool isInB = inB.count(row) > 0;
      ASSERT_EQ(either.count(row) > 0, isInA || isInB);
      ASSERT_EQ(both.count(row) > 0, isInA && isInB);
      ASSERT_EQ(onlyA.count(row) > 0, isInA && !isInB);
      ASSERT_EQ(a.overlaps({row, row + 1}), isInA);
      ASSERT_EQ(a.within({span.begin, row}).size(), position);
      ASSERT_EQ(positions.find(row), isInA ? position++ : -1);
    }
  }
}

TEST(Range, SharesAreEvenAndCoverTheWhole)
{
  const Range whole{5, (Index{1} << 62) + 12};
  Index next = whole.begin;
  for (Index part = 0; part < 1000; ++part)
  {
    const Range mine = share(whole, part, 1000);
    EXPECT_EQ(std::exchange(next, mine.end), mine.begin);
    EXPECT_TRUE((Range{0, 2}.contains(mine.size() - whole.size() / 1000)));
  }
  EXPECT_EQ(next, whole.end);
}

} // namespace
} // namespace simhdf
