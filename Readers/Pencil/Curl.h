/**
 * The curl of a stored vector by Pencil's sixth-order differences, on the run's local directions.
 *
 * With the scale factors h of the coordinate system, and i, j, k in cyclic order,
 *
 *   curl_i = (d_j(h_k A_k) - d_k(h_j A_j)) / (h_j h_k).
 *
 * Each box is computed from the file alone, so the result is the same on any number of ranks.
 */
#pragma once

#include "Readers/Pencil/Component.h"
#include "Readers/Pencil/View.h"

namespace simhdf::pencil
{

class Curl
{
public:
  /// The stencil reaches this far.
  static constexpr Index reach = 3;

  /// Throws if an axis has neither enough ghost zones nor a period. The arguments must outlive it.
  Curl(const h5::Group& root, const Snapshot& snapshot, const View& view,
    const std::array<Axis, 3>& axes, const std::vector<Component>& vector);

  /// Fills three buffers, one after another, that each hold `box`, a part of the interior.
  template <class Real>
  void compute(const Box& box, Real* components, Buffer& scratch) const;

private:
  /// At the points in `columns` of any row with this y; none depends on z.
  std::array<std::vector<double>, 3> scaleFactors(Range columns, Index j) const;
  void readScaled(const Box& box, double* components) const;

  const View& view_;
  const std::array<Axis, 3>& axes_;
  const std::vector<Component>& vector_;
  Box available_;
  Box reachable_;
  std::array<std::vector<double>, 3> inverseSpacings_;
};

} // namespace simhdf::pencil
