#include "Readers/Pencil/Namelist.h"
#include "Readers/Pencil/Variables.h"

#include <gmock/gmock.h>

#include <random>

namespace simhdf::pencil
{
namespace
{

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Namelist, TakesWhatCompilersWrite)
{
  for (const char* text : {"&INIT_PARS\n LPERI= 2*F,T,\n COORD_SYSTEM='spherical',\n /\n",
         " &init_pars lperi = F  F  T, coord_system = \"spherical   \"/",
         "&INIT_PARS\r\n LPERI(3)=.TRUE.,LPERI(1:2)=2*.false.,COORD_SYSTEM='sphe\r\nrical'\r\n/",
         "&P CVSID='it''s lperi=T /', ! lperi=T\n LPERI=f,\n f,t COORD_SYSTEM=1*'spherical' &END"})
  {
    SCOPED_TRACE(text);
    const Namelist settings(text);
    EXPECT_THAT(settings.values("coord_system"), ElementsAre("spherical"));
    EXPECT_FALSE(settings.logical("lperi", 0));
    EXPECT_FALSE(settings.logical("lperi", 1));
    EXPECT_TRUE(settings.logical("lperi", 2));
    EXPECT_THAT(settings.values("lyinyang"), IsEmpty());
  }
}

TEST(Namelist, AHugeRepeatCostsNothing)
{
  EXPECT_EQ(Namelist("a=2000000000*1.5").values("a").size(), Namelist::mostValues);
}

/// SIMHDF_FUZZ_ROUNDS sets how long it runs.
TEST(Namelist, AnyTextParsesAndWhatFollowsStillCounts)
{
  const char* rounds = std::getenv("SIMHDF_FUZZ_ROUNDS");
  const std::vector<std::string> tokens{"a", "lperi", "=", ",", " ", "\n", "/", "&", "!", "*", "(",
    ")", ":", "3", "99999999999999999999", "-1", "T", "'", "\"", std::string(1, '\0'), "\xff"};
  std::mt19937 random(3);
  for (long round = rounds != nullptr ? std::stol(rounds) : 5000; round > 0; --round)
  {
    std::string text;
    for (auto length = random() % 24; length > 0; --length)
    {
      text += tokens[random() % tokens.size()];
    }
    ASSERT_LE(Namelist(text).values("lperi").size(), Namelist::mostValues) << text;
    if (text.find_first_of("'\"") == std::string::npos)
    {
      ASSERT_THAT(Namelist(text + "\n/ last=7").values("last"), ElementsAre("7")) << text;
    }
  }
}

TEST(Variables, EveryStoredNameEndsUpInExactlyOne)
{
  const std::vector<std::string> stems{"", "u", "uu", "t", "t_x", "t_y", "t_z", "vp", "vvp"};
  std::mt19937 random(5);
  for (int round = 0; round < 500; ++round)
  {
    std::vector<std::string> stored;
    for (const std::string& stem : stems)
    {
      for (const char* suffix : {"", "x", "y", "z"})
      {
        if (random() % 8 != 0)
        {
          stored.push_back(stem + suffix);
        }
      }
    }
    std::vector<std::string> used;
    std::set<std::string> names;
    for (const Variable& variable : joinComponents(stored))
    {
      used.insert(used.end(), variable.components.begin(), variable.components.end());
      ASSERT_TRUE(names.insert(variable.name).second) << variable.name;
    }
    std::sort(used.begin(), used.end());
    std::sort(stored.begin(), stored.end());
    ASSERT_EQ(used, stored);
  }
}

} // namespace
} // namespace simhdf::pencil
