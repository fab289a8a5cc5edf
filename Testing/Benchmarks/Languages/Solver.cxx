// A solver's series in C++. Solver.c and solver.F90 write the same: an image of `edge` points
// along each axis, with one array for each step.

#include <simhdf/ImageFile.h>

extern "C"
{
  void write_series_in_cxx(const char* path, int edge, int steps, const double* values, int syncs)
  {
    const simhdf::Extent grid{0, edge - 1, 0, edge - 1, 0, edge - 1};
    simhdf::ImageFile file(path, grid, {});
    if (syncs != 0)
    {
      file.flush();
    }
    for (std::int64_t step = 0; step < steps; ++step)
    {
      file.beginStep(static_cast<double>(step));
      file.write(simhdf::pointData("p", values + step * edge * edge * edge, 1, grid));
      file.endStep();
    }
    file.close();
  }

  /// One step, in one call, as boxes of two points along each axis.
  void write_small_boxes(const char* path, int edge, int, const double* values, int)
  {
    const simhdf::Extent grid{0, edge - 1, 0, edge - 1, 0, edge - 1};
    simhdf::GridArray array = simhdf::pointData("p", values, 1, simhdf::emptyExtent);
    const std::int64_t count = edge / 2;
    for (std::int64_t box = 0; box < count * count * count; ++box)
    {
      const std::int64_t i = box % count * 2;
      const std::int64_t j = box / count % count * 2;
      const std::int64_t k = box / count / count * 2;
      array.blocks.push_back({values, grid, {{i, i + 1, j, j + 1, k, k + 1}}});
    }
    simhdf::ImageFile file(path, grid, {});
    file.write(array);
    file.close();
  }
}
