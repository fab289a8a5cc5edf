/**
 * The curl of a stored vector, or the curl of that, as Pencil's `curl_mn` and `gij_etc` take them.
 *
 *   Curl<double> curl(rules, snapshot, view, *components);      // one for each thread
 *   curl.load(box);
 *   LocalValues<double> values = curl.row(j, k);
 *
 * Results are on the run's local directions. Each box is computed from the files alone, so the
 * result is the same on any number of ranks.
 */
#pragma once

#include "Readers/Pencil/Components.h"
#include "Readers/Pencil/Derived/CurlRules.h"
#include "Readers/Pencil/Derived/Stencil.h"
#include "Readers/Pencil/Frame.h"

namespace simhdf::pencil
{

template <class Real>
class Curl
{
public:
  /// The arguments must outlive it.
  Curl(
    const CurlRules& rules, const Snapshot& snapshot, const View& view, const Components& vector);

  /// Reads what is needed for `box`, a part of the interior.
  void load(const Box& box);

  /// A row of the loaded box. It is valid until the next call.
  LocalValues<Real> row(Index j, Index k);

private:
  /// The rows of working memory, each as long as `columns_`.
  enum Row : std::uint8_t
  {
    /// Pencil's guarded 1 / r; 0 in a Cartesian run.
    InverseRadius,
    /// For each axis, what turns a difference by index into one by distance.
    Weights,
    Field = Weights + 3,
    Current = Field + 3,
    /// The derivative of component i along axis a is row 3 i + a.
    Gradient = Current + 3,
    RowCount = Gradient + 9
  };

  Real* work(std::size_t row) { return &work_[row * columns_.size()]; }
  const Real* stored(std::size_t component) const { return start_ + component * strides_[3]; }
  bool varies(std::size_t axis) const { return !rules_.inverseSpacings[axis].empty(); }
  bool isStretched(std::size_t axis) const { return !rules_.stretching[axis].empty(); }

  void startRow(Index j, Index k);
  void addDerivative(Real* sum, Real sign, std::size_t component, std::size_t axis);
  void computeField(Index j, Index k);
  void computeCurrent(Index j, Index k);
  void addStretching(Index j, Index k);
  void addCurvatureToCurrent();
  /// The terms of a curl that come from the turning of the local directions.
  void addCurvature(Real* curl, const Real* second, const Real* third);
  void extrapolateToAxis(Real* alongZ) const;

  const CurlRules& rules_;
  const Snapshot& snapshot_;
  const View& view_;
  const Components& vector_;
  Stencil<Real> stencil_;

  Range wanted_;
  /// Those wanted; and more where the first is on the axis of a cylinder.
  Range columns_;
  bool startsOnAxis_ = false;
  Box loaded_;
  /// In the loaded values: along x, y and z, and from one component to the next.
  std::array<Index, 4> strides_{};
  Buffer values_;
  Buffer scratch_;
  std::vector<Real> work_;

  /// Of the present row: its first value, and Pencil's guarded functions of the colatitude.
  const Real* start_ = nullptr;
  Real inverseSine_ = 0;
  Real cotangent_ = 0;
};

} // namespace simhdf::pencil
