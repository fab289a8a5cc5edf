// Runs every test on every rank, under VTK's global controller.

#include <gtest/gtest.h>
#include <vtkNew.h>

#if SIMHDF_USE_MPI
#include <vtkMPIController.h>
using Controller = vtkMPIController;
#else
#include <vtkDummyController.h>
using Controller = vtkDummyController;
#endif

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
  const vtkNew<Controller> controller;
  controller->Initialize(&argc, &argv);
  vtkMultiProcessController::SetGlobalController(controller);

  testing::InitGoogleTest(&argc, argv);
  if (const int rank = controller->GetLocalProcessId(); rank != 0)
  {
    auto& listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new FailurePrinter(rank));
  }
  const int status = RUN_ALL_TESTS();

  vtkMultiProcessController::SetGlobalController(nullptr);
  controller->Finalize();
  return status;
}
