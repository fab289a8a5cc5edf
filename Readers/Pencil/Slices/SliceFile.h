/**
 * The frames of one field on one plane, as Pencil writes them for videos.
 */
#pragma once

#include "Readers/Pencil/Binary/RankFiles.h"

#include <set>

namespace simhdf::pencil
{

/// In the order in which they are shown.
inline const std::vector<std::string> planeNames{"xy", "xy2", "xy3", "xy4", "xz", "xz2", "yz"};

/// The axis that a plane is normal to.
inline std::size_t normalOf(const std::string& plane)
{
  return plane[0] == 'y' ? 0 : plane[1] == 'z' ? 1 : 2;
}

/// One frame of one field, and where it is stored.
struct SliceFrame
{
  std::string field;
  std::string plane;
  /// Of binary files, that of one rank that meets the plane.
  std::string path;
  /// Only for binary files.
  RankFiles files;
  double time = 0;
  /// The number of the frame's group in an HDF5 file, or the offset of its record.
  Index address = 0;

  bool isBinary() const { return !files.decomposition.ranks.empty(); }

  auto members() { return std::tie(field, plane, path, files, time, address); }
};

struct SliceFile
{
  /// What all its frames share.
  SliceFrame common;
  /// The time and address of each valid frame, in the order of time.
  std::vector<std::pair<double, Index>> frames;
  /// The time of a last frame that is still being written.
  std::optional<double> unfinished;
  /// The times that a restart has dropped, and not written again.
  std::set<double> superseded = {};

  /// A restart from an earlier time supersedes the frames from that time on.
  void add(double time, Index address)
  {
    while (!frames.empty() && frames.back().first >= time)
    {
      superseded.insert(frames.back().first);
      frames.pop_back();
    }
    superseded.erase(time);
    frames.emplace_back(time, address);
  }
};

} // namespace simhdf::pencil
