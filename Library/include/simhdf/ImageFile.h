/**
 * Writes an evenly spaced grid, whose points take no space in the file.
 *
 *   simhdf::ImageFile file(MPI_COMM_WORLD, "run.vtkhdf", {0, 63, 0, 31, 0, 15}, {origin, spacing});
 *
 * See File.h for steps, arrays and errors.
 */
#pragma once

#include <simhdf/File.h>

namespace simhdf
{

class ImageFile : public File
{
public:
  ImageFile(Communicator ranks, const std::string& path, const Extent& grid,
    const ImageGeometry& geometry, const WriteOptions& options = {})
    : File(ranks, path, options)
  {
    addImage("", grid, geometry);
  }

  /// For this process alone.
  ImageFile(const std::string& path, const Extent& grid, const ImageGeometry& geometry,
    const WriteOptions& options = {})
    : ImageFile(Communicator(), path, grid, geometry, options)
  {
  }
};

} // namespace simhdf
