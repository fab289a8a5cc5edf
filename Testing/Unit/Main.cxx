// Runs every test on every rank.

#include "Testing/Unit/AllRanks.h"

#include <gtest/gtest.h>

#include <iostream>

namespace
{

/// Stands in for GoogleTest's report on all ranks but the first.
class FailurePrinter : public testing::EmptyTestEventListener
{
public:
  explicit FailurePrinter(int rank)
    : rank_(rank)
  {
  }

  void OnTestPartResult(const testing::TestPartResult& result) override
  {
    if (result.failed())
    {
      std::cerr << "Rank " << rank_ << ": " << result;
    }
  }

private:
  int rank_;
};

} // namespace

int main(int argc, char** argv)
{
#if SIMHDF_USE_MPI
  MPI_Init(&argc, &argv);
#endif
  testing::InitGoogleTest(&argc, argv);
  if (const int rank = simhdf::allRanks().rank(); rank != 0)
  {
    auto& listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new FailurePrinter(rank));
  }
  const int status = RUN_ALL_TESTS();
#if SIMHDF_USE_MPI
  MPI_Finalize();
#endif
  return status;
}
