// The writer's geometry, and a round trip for builds without ParaView. Testing/Scenarios has the
// rest.

#include "Core/Controller.h"
#include "Library/Api/Blocks.h"
#include "Library/Base/DisjointBoxes.h"
#include "Library/Base/Ranks.h"
#include "Library/Hdf5/SlabReader.h"
#include "Library/Write/ChunkShape.h"
#include "Library/Write/Fingerprint.h"
#include "Testing/Unit/ScratchFolder.h"
#include "Writers/Pipeline/Ownership.h"
#include <simhdf/MultiBlockFile.h>
#include <simhdf/StructuredGridFile.h>

#include <vtkMultiProcessController.h>

#include <gtest/gtest.h>

#include <numeric>
#include <random>

namespace simhdf
{
namespace
{

Box randomBoxWithin(const Box& outer, std::mt19937& random)
{
  Box box;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    std::uniform_int_distribution<Index> index(outer[axis].begin, outer[axis].end - 1);
    const auto [low, high] = std::minmax({index(random), index(random)});
    box[axis] = {low, high + 1};
  }
  return box;
}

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

// Files store digests. If these change, a step of an earlier release's file is no longer recognised.
TEST(Fingerprint, IsTheOneThatFilesHave)
{
  std::vector<double> values(3000);
  std::iota(values.begin(), values.end(), 0.5);
  const Box whole = Box::ofSize(10, 10, 10);
  const writing::Source source{reinterpret_cast<std::byte*>(values.data()), whole, whole, ValueType::Float64};
  EXPECT_EQ(fingerprintOf(source, 3).digest(), (vtkhdf::Digest{12168710168499023115U, 5327276307063935488U}));
  EXPECT_EQ(writing::Fingerprint::ofBytes("1:text", 6).digest(), (vtkhdf::Digest{12376160458287659141U, 5642021841944582034U}));
}

TEST(MultiBlockFile, RefusesWhatComesAfterItsEnd)
{
  const ScratchFolder scratch;
  const Ranks ranks = ranksOf(vtkMultiProcessController::GetGlobalController());
  std::optional<MultiBlockFile> file(std::in_place, ranks.communicator(), scratch / "blocks.vtkhdf");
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
  const Ranks ranks = ranksOf(vtkMultiProcessController::GetGlobalController());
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
        .read(contents.blocks.front().grid.slabOf(mesh.form, whole, mesh.entries[step].offset), found.data());
      EXPECT_EQ(found, pointsAt(step));
    }
  }
}

} // namespace
} // namespace simhdf
