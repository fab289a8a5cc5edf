// A solver's use of the library: a strip of an annulus that rises with the azimuth.
//
//   [mpirun -n RANKS] annular-strip fixed|moving FILE.vtkhdf
//
// The ranks divide the azimuth, and each keeps a halo around its part, which is not written. The
// moving strip turns about z by one cell in each step.

#include <simhdf/StructuredGridFile.h>

#include <cmath>
#include <iostream>

namespace
{

// Point indices along the radius, the azimuth and z. They start at 1, as in Fortran.
constexpr simhdf::Extent grid{1, 5, 1, 25, 1, 1};
constexpr double cellAngle = M_PI / 16;
constexpr int stepCount = 8;

/// The values of `at(i, j)` over a box, with i fastest.
template <class At>
auto sample(const simhdf::Extent& box, const At& at)
{
  std::vector<decltype(at(0, 0))> values;
  for (auto j = box[2]; j <= box[3]; ++j)
  {
    for (auto i = box[0]; i <= box[1]; ++i)
    {
      values.push_back(at(i, j));
    }
  }
  return values;
}

std::vector<std::array<double, 3>> stripPoints(const simhdf::Extent& box, int turn)
{
  return sample(box,
    [&](double i, double j)
    {
      const double radius = 1 + 0.25 * (i - 1);
      const double azimuth = cellAngle * (j - 1 + turn);
      return std::array{radius * std::cos(azimuth), radius * std::sin(azimuth), 0.05 * (j - 1)};
    });
}

void simulate(simhdf::StructuredGridFile& file, bool moves, int rank, int ranks)
{
  // Each rank owns a run of cells and their lower corners; the last also has the closing points.
  const std::int64_t cellCount = grid[3] - grid[2];
  simhdf::Extent cells = grid;
  cells[1] -= 1;
  cells[2] = grid[2] + cellCount * rank / ranks;
  cells[3] = grid[2] + cellCount * (rank + 1) / ranks - 1;
  const simhdf::Extent owned{
    grid[0], grid[1], cells[2], rank + 1 < ranks ? cells[3] : grid[3], 1, 1};
  const simhdf::Extent held{owned[0] - 1, owned[1] + 1, owned[2] - 1, owned[3] + 1, 1, 1};

  // What comes before the first step is static.
  const std::vector<int> ring = sample(cells, [](int i, int) { return i; });
  file.write(simhdf::cellData("ring", ring.data(), 1, cells));

  for (int step = 0; step < stepCount; ++step)
  {
    const double time = 0.25 * step;
    file.beginStep(time);
    if (moves || step == 0)
    {
      const auto xyz = stripPoints(held, step);
      file.write(simhdf::points(xyz.front().data(), held, owned));
    }
    const std::vector<double> wave =
      sample(held, [&](double i, double j) { return i * std::sin(0.5 * j - time); });
    file.write(simhdf::pointData("wave", wave.data(), 1, held, owned));
    file.write(simhdf::fieldData("step", &step, 1));
    file.endStep();
  }
  file.close();
}

int run(const std::string& mode, const std::string& path)
{
  const bool moves = mode == "moving";
  simhdf::WriteOptions options;
  options.meshMode = moves ? simhdf::MeshMode::Moving : simhdf::MeshMode::Fixed;
  int rank = 0;
  int ranks = 1;
  try
  {
#if SIMHDF_USE_MPI
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    simhdf::StructuredGridFile file(MPI_COMM_WORLD, path, grid, options);
#else
    simhdf::StructuredGridFile file(path, grid, options);
#endif
    simulate(file, moves, rank, ranks);
    return 0;
  }
  catch (const std::runtime_error& error)
  {
    // Every rank gets the same error, so one can report it and none needs MPI_Abort.
    if (rank == 0)
    {
      std::cerr << error.what() << '\n';
    }
    return 1;
  }
}

} // namespace

int main(int argc, char** argv)
{
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() != 2 || (arguments[0] != "fixed" && arguments[0] != "moving"))
  {
    std::cerr << "usage: annular-strip fixed|moving FILE.vtkhdf\n";
    return 2;
  }
#if SIMHDF_USE_MPI
  MPI_Init(&argc, &argv);
#endif
  const int status = run(arguments[0], arguments[1]);
#if SIMHDF_USE_MPI
  MPI_Finalize();
#endif
  return status;
}
