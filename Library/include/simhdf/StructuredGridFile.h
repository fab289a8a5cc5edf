/**
 * Writes a curvilinear grid.
 *
 *   simhdf::StructuredGridFile file(MPI_COMM_WORLD, "run.vtkhdf", {0, 63, 0, 31, 0, 15});
 *   file.write(simhdf::points(xyz, withHalo, owned));
 *
 * See File.h for steps, arrays and errors.
 */
#pragma once

#include <simhdf/File.h>

namespace simhdf
{

class StructuredGridFile : public File
{
public:
  StructuredGridFile(Communicator ranks, const std::string& path, const Extent& grid,
    const WriteOptions& options = {})
    : File(ranks, path, options)
  {
    addStructuredGrid("", grid);
  }

  /// For this process alone.
  StructuredGridFile(const std::string& path, const Extent& grid, const WriteOptions& options = {})
    : StructuredGridFile(Communicator(), path, grid, options)
  {
  }
};

} // namespace simhdf
