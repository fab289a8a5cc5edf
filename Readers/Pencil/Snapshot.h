/**
 * Describes a Pencil Code file: a snapshot in any of its layouts, or particles.
 */
#pragma once

#include "Library/Base/Box.h"
#include "Readers/Common/FileSeries.h"
#include "Readers/Pencil/Axis.h"
#include "Readers/Pencil/Variables.h"

namespace simhdf::pencil
{

struct Snapshot
{
  enum class Kind : std::uint8_t
  {
    /// A dataset for each variable under `data`.
    Separate,
    /// One dataset `data`, with `tags` and `ghost`.
    Indexed,
    Particles
  };

  Kind kind = Kind::Separate;
  std::vector<Variable> variables;
  /// Counted from 0.
  Box interior;
  /// The width of the stored ghost zones.
  Index ghosts = 0;
  /// The file with `grid`: this one, or the run's `grid.h5`. Empty if there is none.
  std::string gridFile;
  std::array<bool, 3> lacksOneStepOfCircle{};
  bool isSheared = false;

  /// The interior with `layers` more on each side. An axis of one point gets none: Pencil stores
  /// ghosts there too, but they hold nothing.
  Box withGhosts(Index layers) const;

  std::array<Axis, 3> axes(const h5::Group& root) const;

  /// Null if it is not stored.
  const Variable* find(const std::string& name) const;

  /// The vector whose curl is offered under this name, or null.
  const Variable* potentialOf(const std::string& name) const;
};

inline const std::vector<std::string> curlNames{"curl_aa", "curl_uu"};

bool isPencilFile(const h5::Group& root);

/// The layout is a Snapshot. For Pencil's other files, the error says what they lack.
FileSummary summarizePencilFile(const h5::Group& root);

/// The shape of the box in a file: z, y, x.
Shape storedShape(const Box& box);

} // namespace simhdf::pencil
