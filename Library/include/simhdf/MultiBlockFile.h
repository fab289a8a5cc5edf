/**
 * Writes a tree of named blocks, each of any type, with one list of steps.
 *
 *   simhdf::MultiBlockFile file(MPI_COMM_WORLD, "run.vtkhdf");
 *   simhdf::Dataset gas = file.addImage("gas", grid, geometry);
 *   simhdf::Dataset dust = file.addUnstructuredGrid("particles/dust");
 *
 * See File.h for steps, arrays and errors.
 */
#pragma once

#include <simhdf/File.h>

namespace simhdf
{

class MultiBlockFile : public File
{
public:
  MultiBlockFile(Communicator ranks, const std::string& path, const WriteOptions& options = {})
    : File(ranks, path, options)
  {
    declareMultiBlock();
  }

  /// For this process alone.
  explicit MultiBlockFile(const std::string& path, const WriteOptions& options = {})
    : MultiBlockFile(Communicator(), path, options)
  {
  }
};

} // namespace simhdf
