/**
 * Writes a mesh of any cells, or particles as vertices. Each rank gives a part with its own points.
 *
 *   simhdf::UnstructuredGridFile file(MPI_COMM_WORLD, "run.vtkhdf");
 *   file.write(simhdf::points(xyz.data(), pointCount));
 *   file.write(simhdf::Cells{pointCount, types.data(), cellCount, offsets, connectivity});
 *
 * See File.h for steps, arrays and errors.
 */
#pragma once

#include <simhdf/File.h>

namespace simhdf
{

class UnstructuredGridFile : public File
{
public:
  UnstructuredGridFile(
    Communicator ranks, const std::string& path, const WriteOptions& options = {})
    : File(ranks, path, options)
  {
    addUnstructuredGrid("");
  }

  /// For this process alone.
  explicit UnstructuredGridFile(const std::string& path, const WriteOptions& options = {})
    : UnstructuredGridFile(Communicator(), path, options)
  {
  }
};

} // namespace simhdf
