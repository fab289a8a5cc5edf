/**
 * Where a run keeps its files, and what their names mean.
 *
 *   run/WRITING                    exists while a snapshot is being written
 *   run/data/param.nml, dim.dat    describe the run
 *   run/data/procN/VAR3            one rank's share of a snapshot
 *   run/data/allprocs/VAR3.h5      a whole snapshot
 */
#pragma once

#include "Library/Base/Range.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace simhdf
{
class InputFile;
}

namespace simhdf::pencil
{

enum class Series : std::uint8_t
{
  /// VAR0, VAR1, ...
  Full,
  /// VARd1, VARd2, ...
  Downsampled,
  /// var.dat or var.h5, which is written again and again.
  Restart,
  /// PVAR1, ... and pvar.dat.
  Particles,
  Other
};

Series seriesOf(const std::filesystem::path& file);

/// N for a file in a folder procN.
std::optional<Index> rankOf(const std::filesystem::path& file);

/// The file of the same name in another rank's folder.
std::string fileOfRank(const std::filesystem::path& file, Index rank);

/// An absolute path. A link from outside a run's folders is followed, so that the files around the
/// result are the run's.
std::filesystem::path placeInRun(const std::string& file);

/// The file of this name beside `file`, or in the folder above, as `data` is to `allprocs`.
std::optional<std::string> findRunFile(const std::string& file, const std::string& name);

/// The names in a folder; none if it cannot be listed.
std::vector<std::string> namesIn(const std::filesystem::path& folder);

/// The run's `data`, given that, the run's folder, or a folder inside `data`.
std::filesystem::path dataFolderOf(const std::filesystem::path& folder);

/// `allprocs`, each rank's folder in order, and last `data` itself, whose files are mostly copies.
std::vector<std::filesystem::path> foldersOfFiles(const std::filesystem::path& data);

/// One file for each full snapshot in a run's folder, its `data`, `allprocs` or `procN`. If there
/// is none, the restart file.
std::vector<std::string> snapshotsIn(const std::string& folder);

/// Throws if the run's file WRITING says that this snapshot may not be finished.
void requireFinished(const InputFile& file);

} // namespace simhdf::pencil
