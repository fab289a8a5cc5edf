#include "Library/Base/Times.h"

#include <gtest/gtest.h>

#include <cmath>

namespace simhdf
{
namespace
{

using Pairs = std::vector<std::pair<double, double>>;

TEST(Times, ThoseThatDifferByRoundingAreOne)
{
  double sum = 0;
  for (int step = 0; step < 10'000; ++step)
  {
    sum += 0.1;
  }
  for (const auto& [a, b] : Pairs{{0.6, 6 * 0.1}, {0.3, 0.3F}, {0.1 + 0.2, 0.3F}, {-0.7, -0.7F},
         {1.0 / 3, 1.0F / 3}, {1e-18, 1e-18F}, {1e25, 1e25F}, {0.0, -0.0}, {sum, 1000}})
  {
    EXPECT_TRUE(isSameTime(a, b) && isSameTime(b, a)) << a;
    EXPECT_FALSE(isEarlier(a, b) || isEarlier(b, a)) << a;
  }
}

TEST(Times, CloseOnesThatAProgramMeantAreTwo)
{
  for (const auto& [a, b] : Pairs{{8000000.2, 8000000.2001}, {8000000, 8000000.2}, {1e-18, 2e-18},
         {0, 1e-300}, {0.5, 0.50000001}, {1e15, 1e15 + 1}, {1.7e9, 1.7e9 + 0.001},
         {0.3F, std::nextafter(0.3F, 1.0F)}, {1000 + 0x1p-14, 1000 + 0x1p-14 + 0x1p-20}})
  {
    EXPECT_FALSE(isSameTime(a, b) || isSameTime(b, a)) << a;
    EXPECT_TRUE(isEarlier(a, b) && !isEarlier(b, a)) << a;
  }
}

TEST(Times, ALateSeriesKeepsEveryStepThatHappensToFitSinglePrecision)
{
  for (const double start : {0.37, 900.37, 50000.37, 200000.37, 1e6, 8e6})
  {
    for (const double step : {0.025, 0.001, 0.0001})
    {
      for (int i = 0; i < 2000; ++i)
      {
        ASSERT_TRUE(isEarlier(start + i * step, start + (i + 1) * step)) << start << ' ' << i;
      }
    }
  }
}

} // namespace
} // namespace simhdf
