// The writer's geometry, and a round trip for builds without ParaView. Testing/Scenarios has the
// rest.

#include "Core/Controller.h"
#include "Library/Base/Ranks.h"
#include "Library/Hdf5/SlabReader.h"
#include "Library/Write/Arguments.h"
#include "Library/Write/Fingerprint.h"
#include "Library/Write/Tiling.h"
#include "Testing/Unit/ScratchFolder.h"
#include "Writers/Pipeline/Ownership.h"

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

TEST(Tiling, StaysWithinItsLimitAndWastesLittle)
{
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round)
  {
    const Box whole = randomBoxWithin(Box::ofSize(3000, 300, 100), random);
    const Index limit = Index{1} << random() % 22;
    const Box tile = region::firstTile(whole, {{0, 0, randomBoxWithin(whole, random)}}, limit);
    Index padded = 1;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      padded *= divideRoundingUp(whole[axis].size(), tile[axis].size()) * tile[axis].size();
    }
    ASSERT_LE(tile.volume(), limit);
    ASSERT_LE(padded * 1000, whole.volume() * 1034) << toString(whole) << toString(tile);
  }
}

TEST(Tiling, FollowsEqualBlocks)
{
  const Box block = Box::ofSize(64, 32, 16);
  EXPECT_EQ(region::firstTile(Box::ofSize(256, 64, 48), {{0, 0, block}}, 1 << 16), block);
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
      region::Fingerprint sum;
      for (int part = 0; part < parts; ++part)
      {
        Box taken = whole;
        taken[axis] = share(whole[axis], part, parts);
        sum += region::Fingerprint::of({bytes.data(), whole, taken}, whole, type, 3, true);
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

TEST(StructuredGridFile, StepsComeBackInOrderFromSeveralSessions)
{
  const ScratchFolder scratch;
  const Ranks ranks = ranksOf(vtkMultiProcessController::GetGlobalController());
  const Box whole = Box::ofSize(7, 5, 3);
  const Extent grid = region::extentOf(whole);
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
    for (const double time : {2, 3, 0, 4, 1})
    {
      StructuredGridFile file(ranks, path, grid, options);
      file.beginStep(time);
      file.write(points(pointsAt(time).data(), grid, region::extentOf(mine)));
      file.write(fieldData("name", &path, 1));
      file.close();
    }

    const h5::Group root = h5::openFile(path);
    const vtkhdf::Contents contents = vtkhdf::readContents(root);
    ASSERT_EQ(contents.times, (std::vector<double>{0, 1, 2, 3, 4}));
    EXPECT_EQ(root.dataset("VTKHDF/FieldData/name").texts(), std::vector{path});
    const vtkhdf::Array& mesh = contents.arrays.front();
    for (int step = 0; step < 5; ++step)
    {
      std::vector<double> found(whole.volume() * 3);
      h5::SlabReader(root.dataset("VTKHDF/Points"))
        .read(contents.grid.slabOf(mesh.form, whole, mesh.entries[step].offset), found.data());
      EXPECT_EQ(found, pointsAt(step));
    }
  }
}

} // namespace
} // namespace simhdf
