/**
 * Datasets that all ranks write at once through parallel HDF5, into chunks that already have their
 * space in the file. No rank changes any metadata.
 *
 *   h5::ParallelFile file(ranks, path, name, { "/VTKHDF/Points" }, hints);     // collective
 *   ranks.together([&] { file.write(0, part, values, held); });                // each on its own
 *   file.close();                                                              // collective
 *
 * The destructor is collective too, so all work in between belongs inside `together`.
 */
#pragma once

#include "Library/Base/Ranks.h"
#include "Library/Hdf5/Objects.h"

#include <map>

namespace simhdf::h5
{

class ParallelFile
{
public:
  using Hints = std::map<std::string, std::string>;

  /// Whether this build has parallel HDF5.
  static bool isAvailable();

  /// Whether all ranks can safely open the file in this way. Collective.
  static bool canTake(const Ranks& ranks, const std::string& path);

  /// Messages speak of the file as `name`.
  ParallelFile(const Ranks& ranks, const std::string& path, const std::string& name,
    const std::vector<std::string>& datasets, const Hints& hints);

  /// Writes `part` of the dataset at that position in the list, from a buffer that holds `held`.
  void write(std::size_t dataset, const Slab& part, const void* values, const Slab& held) const;

  void close();

private:
  Place place_;
  Id file_;
  std::vector<Dataset> datasets_;
};

} // namespace simhdf::h5
