/* The series of Solver.cxx in C. The benchmark reads it back, and so sees any error. */

#include <simhdf/simhdf.h>

#include <stddef.h>

void write_series_in_c(const char* path, int edge, int steps, const double* values)
{
  const int64_t grid[] = {0, edge - 1, 0, edge - 1, 0, edge - 1};
  const double origin[] = {0, 0, 0};
  const double spacing[] = {1, 1, 1};
  const simhdf_array array = {.name = "p"};
  simhdf_file* file = NULL;
  simhdf_dataset* image = NULL;
  simhdf_open(path, NULL, &file);
  simhdf_add_image(file, NULL, grid, origin, spacing, NULL, &image);
  for (int64_t step = 0; step < steps; ++step)
  {
    const simhdf_box box = {values + step * edge * edge * edge, grid, NULL};
    simhdf_begin_step(file, (double)step);
    simhdf_write_boxes(image, &array, &box, 1);
    simhdf_end_step(file);
  }
  simhdf_close(file);
}
