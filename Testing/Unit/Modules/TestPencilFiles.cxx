#include "Readers/Pencil/Binary/RecordFile.h"
#include "Readers/Pencil/Run/Dimensions.h"
#include "Readers/Pencil/StoredVariables.h"
#include "Testing/Unit/ScratchFolder.h"

#include <gmock/gmock.h>

#include <fstream>
#include <random>

#include <unistd.h>

namespace simhdf::pencil
{
namespace
{

using testing::ElementsAre;
using testing::IsEmpty;

/// SIMHDF_FUZZ_ROUNDS sets how long the tests of random input run.
long fuzzRounds(long usual)
{
  const char* rounds = std::getenv("SIMHDF_FUZZ_ROUNDS");
  return rounds != nullptr ? std::stol(rounds) : usual;
}

/// `sound`, with a few of its letters dropped or replaced by tokens.
std::string mutated(std::string sound, std::mt19937& random)
{
  static const std::vector<std::string> tokens{"", "0", "1", "-1", "7", "10000", "2147483648",
    "9223372036854775807", "99999999999999999999", " ", "\n", "=", "(", ")", "*", "+", "x", "i",
    "D", std::string(1, '\0'), "\xff"};
  for (auto changes = 1 + random() % 3; changes > 0; --changes)
  {
    sound.replace(random() % (sound.size() + 1), random() % 4, tokens[random() % tokens.size()]);
  }
  return sound;
}

TEST(Namelist, TakesWhatCompilersWrite)
{
  for (const char* text : {"&INIT_PARS\n LPERI= 2*F,T,\n COORD_SYSTEM='spherical',\n /\n",
         " &init_pars lperi = F  F  T, coord_system = \"spherical   \"/",
         "&INIT_PARS\r\n LPERI(3)=.TRUE.,LPERI(1:2)=2*.false.,COORD_SYSTEM='sphe\r\nrical'\r\n/",
         "&Init_Pars CVSID='it''s lperi=T /', ! lperi=T\n LPERI=f,\n f,t "
         "COORD_SYSTEM=1*'spherical' &END"})
  {
    SCOPED_TRACE(text);
    const Namelist settings(text);
    EXPECT_THAT(settings.values("init_pars", "coord_system"), ElementsAre("spherical"));
    const std::vector<std::string> periodic = settings.values("init_pars", "lperi");
    EXPECT_FALSE(isTrue(periodic, 0));
    EXPECT_FALSE(isTrue(periodic, 1));
    EXPECT_TRUE(isTrue(periodic, 2));
    EXPECT_THAT(settings.values("init_pars", "lyinyang"), IsEmpty());
  }
}

TEST(Namelist, AHugeRepeatCostsNothing)
{
  EXPECT_EQ(Namelist("a=2000000000*1.5").values("", "a").size(), Namelist::mostValues);
}

TEST(Namelist, AnyTextParsesAndWhatFollowsStillCounts)
{
  const std::vector<std::string> tokens{"a", "lperi", "=", ",", " ", "\n", "/", "&", "!", "*", "(",
    ")", ":", "3", "99999999999999999999", "-1", "T", "'", "\"", std::string(1, '\0'), "\xff"};
  std::mt19937 random(3);
  for (long round = fuzzRounds(5000); round > 0; --round)
  {
    std::string text;
    for (auto length = random() % 24; length > 0; --length)
    {
      text += tokens[random() % tokens.size()];
    }
    ASSERT_LE(Namelist(text).values("", "lperi").size(), Namelist::mostValues) << text;
    if (text.find_first_of("'\"") == std::string::npos)
    {
      ASSERT_THAT(Namelist(text + "\n/ last=7").values("", "last"), ElementsAre("7")) << text;
    }
  }
}

TEST(Parameters, TheLatestRunOverridesTheStartWithinAModule)
{
  const Parameters parameters{
    {"param.nml", Namelist("&EOS_INIT_PARS CP=1.D0, GAMMA=+1.4, CS0=3.90849994E+37, RHO0=x /")},
    {"param2.nml", Namelist("&EOS_RUN_PARS CP=25E-1 / &SPECIAL_RUN_PARS GAMMA=9 /")}};
  EXPECT_EQ(parameters.number("eos", "cp"), 2.5);
  EXPECT_EQ(parameters.number("eos", "gamma"), 1.4);
  EXPECT_EQ(parameters.number("eos", "cs0"), std::nullopt);
  EXPECT_THROW(parameters.number("eos", "rho0"), Error);
}

TEST(Dimensions, AnyTextGivesPossibleSizesOrAnErrorThatNamesTheFile)
{
  const std::string sound = "     14     18     16      7      2      0\nD\n 3 3 3\n 1 2 1 0\n";
  const Dimensions whole = parseDimensions({"dim.dat", sound});
  EXPECT_EQ(whole.interior, Box::ofSize(8, 12, 10));
  EXPECT_THAT((std::array{whole.evolved, whole.auxiliary, whole.ranks[1]}), ElementsAre(7, 2, 2));
  EXPECT_EQ(whole.real, ValueType::Float64);
  EXPECT_FALSE(whole.zIsSlowest);

  std::mt19937 random(7);
  for (long round = fuzzRounds(3000); round > 0; --round)
  {
    const std::string text = mutated(sound, random);
    try
    {
      const Dimensions found = parseDimensions({"dim.dat", text});
      ASSERT_TRUE(!found.interior.empty() && found.interior.grown(found.ghosts).fitsExtent())
        << text;
      ASSERT_GE(std::min({found.ghosts, found.evolved, found.auxiliary, found.ranks[0]}), 0)
        << text;
    }
    catch (const Error& error)
    {
      ASSERT_THAT(error.what(), testing::StartsWith("dim.dat: ")) << text;
    }
  }
}

TEST(SlotNames, TakesEachFormOfIndexAndAnyTextGivesDistinctNames)
{
  const std::string sound =
    " iuu=1\n iux=1\n iuy=2\n iuz=3\n ilnrho=  4\n ind=indgen(2)+5\n ind1=5\n"
    " iuud=indgen(1)*3+7\n iaa=10\n nname=7\n i_urms=1\n irho=4\n ilnrho=0\n";
  const SlotNames table = parseNameTable({"varname.dat", " 13 oo1\n 14 oo2\n 15 oo3\n 16 H2O  \n"});
  EXPECT_THAT(namesOfSlots({0, 17}, parseIndex({"index.pro", sound}), table),
    testing::ElementsAreArray({"ux", "uy", "uz", "rho", "nd1", "nd2", "uud1x", "uud1y", "uud1z",
      "ax", "ay", "az", "ox", "oy", "oz", "H2O", "slot17"}));

  std::mt19937 random(9);
  for (long round = fuzzRounds(1000); round > 0; --round)
  {
    const TextFile file{"index.pro", mutated(sound, random)};
    const TextFile names{"varname.dat", mutated(" 1 uu1\n 2 uu2\n 3 uu3\n 14 rho\n", random)};
    const std::vector<std::string> found =
      namesOfSlots({0, 16}, parseIndex(file), parseNameTable(names));
    const std::set<std::string> distinct(found.begin(), found.end());
    ASSERT_EQ(distinct.size() - distinct.count(""), 16) << file.content << names.content;
  }
}

/// As gfortran writes it, in segments of at most `longest` bytes.
std::string recordOf(const std::vector<std::int32_t>& values, Encoding encoding, Index longest)
{
  const auto bytesOf = [&](auto value)
  {
    std::string bytes(reinterpret_cast<const char*>(&value), sizeof value);
    return encoding.isSwapped ? std::string(bytes.rbegin(), bytes.rend()) : bytes;
  };
  const auto marker = [&](Index value) {
    return encoding.markerBytes == 4 ? bytesOf(static_cast<std::int32_t>(value)) : bytesOf(value);
  };
  std::string content;
  for (const std::int32_t value : values)
  {
    content += bytesOf(value);
  }
  std::string record;
  const auto total = static_cast<Index>(content.size());
  for (Index begin = 0; begin < total; begin += longest)
  {
    const Index length = std::min(longest, total - begin);
    record += marker(begin + length < total ? -length : length) + content.substr(begin, length) +
      marker(begin > 0 ? -length : length);
  }
  return record;
}

TEST(RecordFile, ReadsAnyEncodingAcrossSegmentsAndNeverPastADamagedFile)
{
  const ScratchFolder scratch;
  const std::string path = scratch / text("record", getpid());
  std::mt19937 random(11);
  for (long round = fuzzRounds(400); round > 0; --round)
  {
    std::vector<std::int32_t> values(24);
    std::generate(values.begin(), values.end(), [&] { return 1000 + random() % 1000; });
    std::string content = recordOf(values, encodings[random() % 4], 5 + random() % 120);
    std::ofstream(path) << content;
    {
      const RecordFile file(path);
      const Record record = file.firstRecord().value();
      const Box part{{Range{1, 3}, {2, 3}, {0, 2}}};
      std::array<double, 4> read{};
      Buffer buffer;
      file.readBox({record, 0, ValueType::Int32, Box::ofSize(4, 3, 2)}, part, ValueType::Float64,
        read.data(), part, buffer);
      ASSERT_THAT(read, ElementsAre(values[9], values[10], values[21], values[22]));
      ASSERT_THROW(file.reals(record, 4, ValueType::Int32, 24), Error);
    }

    for (auto changes = random() % 4; changes > 0; --changes)
    {
      content[random() % (random() % 2 == 0 ? 8 : content.size())] =
        "\0\1\x7f\x80\xff"[random() % 5];
    }
    content.resize(content.size() - (random() % 2) * (random() % content.size()));
    std::ofstream(path) << content;
    const RecordFile file(path);
    if (const std::optional<Record> record = file.firstRecord())
    {
      ASSERT_LE(record->end, file.size());
      ASSERT_NO_THROW(file.reals(*record, 0, ValueType::UInt8, record->bytes));
    }
  }
}

TEST(Variables, EveryStoredNameEndsUpInExactlyOne)
{
  const std::vector<std::string> stems{
    "", "u", "uu", "bij", "bij_x", "bij_y", "bij_z", "vp", "vvp"};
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
