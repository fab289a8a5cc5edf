#include "Library/Hdf5/RowReader.h"
#include "Library/Hdf5/Selection.h"
#include "Testing/Unit/AllRanks.h"
#include "Testing/Unit/ScratchFolder.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

namespace simhdf
{
namespace
{

struct Layout
{
  const char* name;
  std::vector<hsize_t> chunk{};
  bool shuffle = false;
  bool deflate = false;
  bool bigEndian = false;
  hsize_t userBlock = 0;
};

const Shape shapeInFile{40, 50, 70, 3};
/// The rows from here on are never written, and read as the fill value.
constexpr hsize_t writtenRows = 30;
constexpr std::int32_t fillValue = -7;

/// Each value is its position.
void writeCounting(const std::string& path, const Layout& layout)
{
  const h5::Id fileCreation(H5Pcreate(H5P_FILE_CREATE));
  H5Pset_userblock(fileCreation.get(), layout.userBlock);
  const h5::Id file(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, fileCreation.get(), H5P_DEFAULT));
  const h5::Id creation(H5Pcreate(H5P_DATASET_CREATE));
  H5Pset_fill_value(creation.get(), H5T_NATIVE_INT32, &fillValue);
  if (!layout.chunk.empty())
  {
    H5Pset_chunk(creation.get(), 4, layout.chunk.data());
  }
  if (layout.shuffle)
  {
    H5Pset_shuffle(creation.get());
  }
  if (layout.deflate)
  {
    H5Pset_deflate(creation.get(), 1);
  }
  std::vector<hsize_t> sizes(shapeInFile.begin(), shapeInFile.end());
  const h5::Id space(H5Screate_simple(4, sizes.data(), nullptr));
  const h5::Id dataset(H5Dcreate2(file.get(), "a", layout.bigEndian ? H5T_STD_I32BE : H5T_STD_I32LE,
    space.get(), H5P_DEFAULT, creation.get(), H5P_DEFAULT));
  sizes[0] = writtenRows;
  const std::vector<hsize_t> start(4, 0);
  H5Sselect_hyperslab(space.get(), H5S_SELECT_SET, start.data(), nullptr, sizes.data(), nullptr);
  std::vector<std::int32_t> values(volume(shapeInFile));
  std::iota(values.begin(), values.end(), 0);
  ASSERT_GE(
    H5Dwrite(dataset.get(), H5T_NATIVE_INT32, space.get(), space.get(), H5P_DEFAULT, values.data()),
    0);
}

std::vector<std::int32_t> valuesIn(const Slab& slab)
{
  std::vector<std::int32_t> values;
  for (Index z = slab[0].begin; z < slab[0].end; ++z)
  {
    for (Index y = slab[1].begin; y < slab[1].end; ++y)
    {
      for (Index i = 0; i < slab[2].size() * slab[3].size(); ++i)
      {
        const Index x = slab[2].begin + i / slab[3].size();
        const Index position = ((z * 50 + y) * 70 + x) * 3 + slab[3].begin + i % slab[3].size();
        values.push_back(z < Index{writtenRows} ? position : fillValue);
      }
    }
  }
  return values;
}

std::string ownFileIn(const ScratchFolder& scratch)
{
  return scratch / text(allRanks().rank(), ".h5");
}

class Storages : public testing::TestWithParam<Layout>
{
protected:
  h5::Dataset open()
  {
    const std::string path = ownFileIn(scratch_);
    writeCounting(path, GetParam());
    return h5::openFile(path).dataset("a");
  }

  Range partOf(Index size)
  {
    const Index begin = random_() % 3 == 0 ? 0 : random_() % size;
    return {begin,
      random_() % 3 == 0 ? size : begin + static_cast<Index>(random_() % (size - begin + 1))};
  }

  ScratchFolder scratch_;
  std::mt19937 random_{7};
};

TEST_P(Storages, SlabsArriveInTheirPlace)
{
  const h5::SlabReader reader(open());
  const Slab whole = wholeSlab(shapeInFile);
  for (int round = 0; round < 20; ++round)
  {
    const Slab slab = round == 0 ? whole : Slab{partOf(40), partOf(50), partOf(70), partOf(3)};
    std::vector<std::int32_t> values(volume(slab));
    reader.read(slab, values.data());
    ASSERT_EQ(values, valuesIn(slab));

    std::vector<std::int32_t> inWhole(volume(whole));
    std::vector<std::int32_t> expected(volume(whole));
    reader.read(slab, inWhole.data(), whole);
    copySlab(slab, values.data(), slab, expected.data(), whole, 4);
    ASSERT_EQ(inWhole, expected);
  }
}

TEST_P(Storages, EveryNthValueArrives)
{
  const h5::SlabReader reader(open());
  for (int round = 0; round < 30; ++round)
  {
    const auto upTo = [&](Index most) { return 1 + static_cast<Index>(random_() % most); };
    const StridedSlab wanted{
      {partOf(40), partOf(50), partOf(70), partOf(3)}, {upTo(12), upTo(4), upTo(3), upTo(2)}};
    const std::vector<std::int32_t> all = valuesIn(wanted.bounds);
    const Shape shape = shapeOf(wanted.bounds);
    std::vector<std::int32_t> expected;
    for (std::size_t i = 0; i < all.size(); ++i)
    {
      bool isWanted = true;
      for (Index axis = 3, rest = static_cast<Index>(i); axis >= 0; rest /= shape[axis--])
      {
        isWanted = isWanted && rest % shape[axis] % wanted.stride[axis] == 0;
      }
      expected.insert(expected.end(), isWanted ? 1 : 0, all[i]);
    }
    std::vector<std::int32_t> values(volume(wanted.shape()));
    reader.readStrided(wanted, values.data());
    ASSERT_EQ(values, expected);
  }
}

TEST_P(Storages, RowsArriveInTheOrderAsked)
{
  const h5::Dataset dataset = open();
  for (int round = 0; round < 10; ++round)
  {
    const Slab section{partOf(round % 2 == 0 ? 50 : 2), partOf(round % 2 == 0 ? 70 : 2)};
    std::vector<Range> runs;
    std::vector<std::int32_t> expected;
    for (int run = 0; run < 4; ++run)
    {
      const auto part = valuesIn({runs.emplace_back(partOf(40)), section[0], section[1], {0, 3}});
      expected.insert(expected.end(), part.begin(), part.end());
    }
    const h5::RowReader reader(dataset, runs, section);
    std::vector<std::int32_t> values(reader.valueCount());
    auto* bytes = reinterpret_cast<std::byte*>(values.data());
    reader.read(bytes);
    ASSERT_EQ(values, expected);
    EXPECT_TRUE(reader.matches(bytes));
    if (!expected.empty())
    {
      ++values[expected.size() - 1];
      EXPECT_FALSE(reader.matches(bytes));
    }
  }
}

TEST(SlabReader, ReadsAFileThatOtherCodeInTheProcessHasOpen)
{
  const ScratchFolder scratch;
  const std::string path = ownFileIn(scratch);
  writeCounting(path, {"Contiguous"});
  const h5::Id file(H5Fopen(path.c_str(), H5F_ACC_RDWR, H5P_DEFAULT));
  const h5::Id dataset(H5Dopen2(file.get(), "a", H5P_DEFAULT));
  const Slab first{{0, 1}, {0, 1}, {0, 1}, {0, 1}};
  const std::int32_t unflushed = 99;
  H5Dwrite(dataset.get(), H5T_NATIVE_INT32, h5::select({}, first, first).get(),
    h5::select({}, first, wholeSlab(shapeInFile)).get(), H5P_DEFAULT, &unflushed);

  std::int32_t value = 0;
  h5::SlabReader(h5::openFile(path).dataset("a")).read(first, &value);
  EXPECT_EQ(value, unflushed);
}

INSTANTIATE_TEST_SUITE_P(SlabReader, Storages,
  testing::Values(Layout{"Contiguous"}, Layout{"BigEndian", {}, false, false, true},
    Layout{"UserBlock", {10, 50, 70, 3}, false, false, false, 512},
    Layout{"LargeChunks", {10, 30, 70, 3}}, Layout{"Columns", {10, 50, 70, 1}},
    Layout{"SmallChunks", {3, 7, 9, 2}}, Layout{"Planes", {1, 5, 70, 3}},
    Layout{"Shuffled", {5, 50, 70, 3}, true}, Layout{"Deflated", {10, 20, 30, 1}, false, true},
    Layout{"ShuffledAndDeflated", {5, 50, 70, 3}, true, true}),
  [](const auto& each) { return each.param.name; });

} // namespace
} // namespace simhdf
