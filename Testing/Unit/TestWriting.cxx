// The writer's geometry, and a round trip for builds without ParaView. Testing/Scenarios has the
// rest.

#include "Library/Api/Blocks.h"
#include "Library/Base/DisjointBoxes.h"
#include "Library/Hdf5/SlabReader.h"
#include "Library/Write/ChunkShape.h"
#include "Library/Write/Fingerprint.h"
#include "Testing/Unit/AllRanks.h"
#include "Testing/Unit/RandomBox.h"
#include "Testing/Unit/ScratchFolder.h"
#include <simhdf/ImageFile.h>
#include <simhdf/MultiBlockFile.h>
#include <simhdf/StructuredGridFile.h>

#include <gtest/gtest.h>

#include <numeric>
#include <random>

namespace simhdf
{
namespace
{

/// A cube of that size at the lowest corner of `box`.
Box boxAround(Box box, Index size)
{
  for (Range& axis : box.axes)
  {
    axis.end = axis.begin + size;
  }
  return box;
}

writing::Fingerprint fingerprintOf(const writing::Source& source, int components)
{
  writing::Share share;
  share.array.form.components = components;
  share.sources = {source};
  return writing::Fingerprint::of(share, source.held, 0, true);
}

TEST(DisjointBoxes, FindsAnOverlapJustWhereComparingAllPairsDoes)
{
  std::mt19937 random(4);
  const Box whole = Box::ofSize(90, 40, 30);
  DisjointBoxes set(whole);
  std::vector<Box> added;
  for (int round = 0; round < 3000; ++round)
  {
    const Box corner = randomBoxWithin(whole, random);
    const Box box = randomBoxWithin(intersection(corner, boxAround(corner, 1 + round % 9)), random);
    const auto overlaps = [&](const Box& other) { return !intersection(box, other).empty(); };
    const std::optional<std::size_t> found = set.add(box);
    ASSERT_EQ(found.has_value(), std::any_of(added.begin(), added.end(), overlaps));
    ASSERT_TRUE(!found || overlaps(added[*found]));
    added.resize(added.size() + (found ? 0 : 1), box);
  }
  EXPECT_GT(added.size(), 1000U);
}

TEST(ChunkShape, StaysWithinItsLimitAndWastesLittle)
{
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round)
  {
    const Box whole = randomBoxWithin(Box::ofSize(3000, 300, 100), random);
    const Index limit = Index{1} << random() % 22;
    const Box tile = writing::firstTile(whole, {{0, 0, randomBoxWithin(whole, random)}}, limit);
    Index padded = 1;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      padded *= divideRoundingUp(whole[axis].size(), tile[axis].size()) * tile[axis].size();
    }
    ASSERT_LE(tile.volume(), limit);
    ASSERT_LE(padded * 1000, whole.volume() * 1034) << toString(whole) << toString(tile);
  }
}

TEST(ChunkShape, FollowsEqualBlocks)
{
  const Box block = Box::ofSize(64, 32, 16);
  EXPECT_EQ(writing::firstTile(Box::ofSize(256, 64, 48), {{0, 0, block}}, 1 << 16), block);
}

TEST(Fingerprint, IgnoresTheDivisionButNoBit)
{
  const Box whole = Box::ofSize(37, 11, 3);
  for (const ValueType type : {ValueType::UInt8, ValueType::Int16, ValueType::Float64})
  {
    std::mt19937 random(3);
    std::vector<std::byte> bytes(whole.volume() * 3 * sizeOf(type));
    std::generate(bytes.begin(), bytes.end(), [&] { return static_cast<std::byte>(random()); });
    const auto digestInParts = [&](std::size_t axis, int parts)
    {
      writing::Fingerprint sum;
      for (int part = 0; part < parts; ++part)
      {
        Box taken = whole;
        taken[axis] = share(whole[axis], part, parts);
        sum += fingerprintOf({bytes.data(), whole, taken, type}, 3);
      }
      return sum.digest();
    };
    const vtkhdf::Digest original = digestInParts(0, 1);
    EXPECT_EQ(digestInParts(0, 37), original);
    EXPECT_EQ(digestInParts(1, 3), original);
    for (int change = 0; change < 200; ++change)
    {
      std::byte& changed = bytes[random() % bytes.size()];
      const auto bit = static_cast<std::byte>(1U << random() % 8);
      changed ^= bit;
      ASSERT_NE(digestInParts(0, 1), original);
      changed ^= bit;
    }
  }
}

// Files store digests. If these change, a step of an earlier release's file is no longer
// recognised.
TEST(Fingerprint, IsTheOneThatFilesHave)
{
  std::vector<double> values(3000);
  std::iota(values.begin(), values.end(), 0.5);
  const Box whole = Box::ofSize(10, 10, 10);
  const writing::Source source{
    reinterpret_cast<std::byte*>(values.data()), whole, whole, ValueType::Float64};
  EXPECT_EQ(fingerprintOf(source, 3).digest(),
    (vtkhdf::Digest{12168710168499023115U, 5327276307063935488U}));
  EXPECT_EQ(writing::Fingerprint::ofBytes("1:text", 6).digest(),
    (vtkhdf::Digest{12376160458287659141U, 5642021841944582034U}));
}

// Large enough for the threads that fingerprint, compress and read to have several tasks each.
TEST(ImageFile, LargeArraysComeBackPlainAndCompressed)
{
  const ScratchFolder scratch;
  const Ranks ranks = allRanks();
  const Box whole = Box::ofSize(128, 96, 90);
  const Extent grid = api::extentOf(whole);
  Box mine = whole;
  mine[1] = share(whole[1], ranks.rank(), ranks.size());
  std::vector<double> values(whole.volume());
  std::iota(values.begin(), values.end(), 0.5);
  for (const int level : {0, 1})
  {
    const std::string path = scratch / text(level, ".vtkhdf");
    ImageFile file(ranks.communicator(), path, grid, {}, {MeshMode::Static, {}, level});
    file.write(pointData("p", values.data(), 1, grid, api::extentOf(mine)));
    file.close();

    std::vector<double> found(values.size());
    h5::SlabReader(h5::openFile(path).dataset("VTKHDF/PointData/p"))
      .read(whole.slab(), found.data());
    EXPECT_TRUE(found == values);
  }
}

TEST(MultiBlockFile, RefusesWhatComesAfterItsEnd)
{
  const ScratchFolder scratch;
  const Ranks ranks = allRanks();
  std::optional<MultiBlockFile> file(
    std::in_place, ranks.communicator(), scratch / "blocks.vtkhdf");
  Dataset image = file->addImage("image", {0, 1, 0, 0, 0, 0}, {});
  const int value = 1;
  EXPECT_THROW(file->write(fieldData("belongs to no block", &value, 1)), std::runtime_error);
  file->beginStep(0);
  file->close();
  file->close();
  EXPECT_THROW(file->beginStep(1), std::runtime_error);
  file.reset();
  EXPECT_THROW(image.write(fieldData("late", &value, 1)), std::runtime_error);
}

TEST(StructuredGridFile, StepsComeBackInOrderFromSeveralSessions)
{
  const ScratchFolder scratch;
  const Ranks ranks = allRanks();
  const Box whole = Box::ofSize(7, 5, 3);
  const Extent grid = api::extentOf(whole);
  Box mine = whole;
  mine[0] = share(whole[0], ranks.rank(), ranks.size());
  const auto pointsAt = [&](double time)
  {
    std::vector<double> xyz(whole.volume() * 3);
    std::iota(xyz.begin(), xyz.end(), time);
    return xyz;
  };

  for (const int level : {0, 1})
  {
    const std::string path = scratch / text(level, ".vtkhdf");
    WriteOptions options{MeshMode::Auto, ExistingFile::Append, level};
    options.largestChunk = 500;
    options.warn = [](const std::string&) {};
    for (const double time : {2, 3, 0, 4, 1})
    {
      StructuredGridFile file(ranks.communicator(), path, grid, options);
      file.beginStep(time);
      file.write(points(pointsAt(time).data(), grid, api::extentOf(mine)));
      file.write(fieldData("name", &path, 1));
      file.close();
    }

    const h5::Group root = h5::openFile(path);
    const vtkhdf::Contents contents = vtkhdf::readContents(root);
    ASSERT_EQ(contents.times, (std::vector<double>{0, 1, 2, 3, 4}));
    EXPECT_EQ(root.dataset("VTKHDF/FieldData/name").texts(), std::vector{path});
    const vtkhdf::Array& mesh = contents.blocks.front().arrays.front();
    for (int step = 0; step < 5; ++step)
    {
      std::vector<double> found(whole.volume() * 3);
      h5::SlabReader(root.dataset("VTKHDF/Points"))
        .read(contents.blocks.front().grid.slabOf(mesh.form, whole, mesh.entries[step].offset),
          found.data());
      EXPECT_EQ(found, pointsAt(step));
    }
  }
}

} // namespace
} // namespace simhdf
