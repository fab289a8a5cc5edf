// What is particular to the C interface. Testing/Scenarios writes all its files through it.

#include "Testing/Unit/AllRanks.h"
#include "Testing/Unit/ScratchFolder.h"
#include <simhdf/simhdf.h>

#include <gmock/gmock.h>

#include <array>

namespace simhdf
{
namespace
{

/// A file for each rank alone, with an image of four points.
class CInterface : public testing::Test
{
protected:
  void open(const simhdf_options& options)
  {
    ASSERT_EQ(simhdf_open(path.c_str(), &options, &file), SIMHDF_OK);
    ASSERT_EQ(
      simhdf_add_image(file, nullptr, grid.data(), ones.data(), ones.data(), nullptr, &image),
      SIMHDF_OK);
    array.name = "p";
  }

  simhdf_status write() const { return simhdf_write_boxes(image, &array, &box, 1); }

  static void expectError(simhdf_status status, const std::string& cause)
  {
    EXPECT_EQ(status, SIMHDF_ERROR);
    EXPECT_THAT(simhdf_error_message(), testing::HasSubstr(cause));
  }

  const ScratchFolder scratch;
  const std::string path = scratch / text(allRanks().rank(), ".vtkhdf");
  const std::array<std::int64_t, 6> grid{0, 3, 0, 0, 0, 0};
  const std::array<double, 4> ones{1, 1, 1, 1};
  const simhdf_box box{ones.data(), grid.data(), nullptr};
  simhdf_array array{};
  simhdf_file* file = nullptr;
  simhdf_dataset* image = nullptr;
};

TEST_F(CInterface, ANullOrClosedHandleIsAnError)
{
  expectError(simhdf_begin_step(nullptr, 0), "null");
  expectError(write(), "null");
  open({});
  EXPECT_EQ(write(), SIMHDF_OK);
  EXPECT_STREQ(simhdf_error_message(), "");
  EXPECT_EQ(simhdf_close(file), SIMHDF_OK);

  simhdf_file* const closed = file;
  simhdf_dataset* const ofClosed = image;
  open({});
  expectError(simhdf_flush(closed), "closed");
  expectError(simhdf_close(closed), "closed");
  expectError(simhdf_write_boxes(ofClosed, &array, &box, 1), "closed");
  EXPECT_EQ(simhdf_discard(file), SIMHDF_OK);
}

TEST_F(CInterface, ANullArgumentIsAnErrorThatLeavesTheHandleUsable)
{
  expectError(simhdf_open(nullptr, nullptr, &file), "");
  expectError(simhdf_open(path.c_str(), nullptr, nullptr), "");
  open({});
  const simhdf_box noValues{nullptr, grid.data(), nullptr};
  const simhdf_box noBounds{ones.data(), nullptr, nullptr};
  expectError(simhdf_write_boxes(image, nullptr, &box, 1), path);
  expectError(simhdf_write_boxes(image, &array, nullptr, 1), path);
  expectError(simhdf_write_boxes(image, &array, &noValues, 1), path);
  expectError(simhdf_write_boxes(image, &array, &noBounds, 1), path);
  expectError(simhdf_write_field(image, &array, nullptr, 1), path);
  expectError(simhdf_write_cells(image, nullptr), path);
  expectError(simhdf_write_axes(image, SIMHDF_FLOAT64, nullptr, nullptr), path);
  EXPECT_EQ(write(), SIMHDF_OK);
  EXPECT_EQ(simhdf_close(file), SIMHDF_OK);
  EXPECT_TRUE(std::filesystem::exists(path));
}

TEST_F(CInterface, ProgressCanCancelTheStep)
{
  double done = 0;
  simhdf_options options{};
  options.context = &done;
  options.progress = [](double fraction, void* context)
  {
    *static_cast<double*>(context) = fraction;
    return 1;
  };
  open(options);
  expectError(write(), "cancel");
  EXPECT_EQ(done, 1);
  EXPECT_EQ(simhdf_discard(file), SIMHDF_OK);
  EXPECT_FALSE(std::filesystem::exists(path));
}

} // namespace
} // namespace simhdf
