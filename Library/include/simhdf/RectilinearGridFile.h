/**
 * Writes a grid with straight axes, each with its own spacing.
 *
 *   simhdf::RectilinearGridFile file(MPI_COMM_WORLD, "run.vtkhdf", {0, 63, 0, 31, 0, 15});
 *   file.write(simhdf::axes(x, y, z));
 *
 * See File.h for steps, arrays and errors.
 */
#pragma once

#include <simhdf/File.h>

namespace simhdf
{

class RectilinearGridFile : public File
{
public:
  RectilinearGridFile(Communicator ranks, const std::string& path, const Extent& grid,
    const WriteOptions& options = {})
    : File(ranks, path, options)
  {
    addRectilinearGrid("", grid);
  }

  /// For this process alone.
  RectilinearGridFile(const std::string& path, const Extent& grid, const WriteOptions& options = {})
    : RectilinearGridFile(Communicator(), path, grid, options)
  {
  }
};

} // namespace simhdf
