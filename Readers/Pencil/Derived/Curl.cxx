#include "Readers/Pencil/Derived/Curl.h"

#include <cmath>

namespace simhdf::pencil
{
namespace
{

/// Pencil takes the vertical curl on the axis of a cylinder from the next points, with these
/// weights.
constexpr std::array<double, 6> axisWeights{
  360. / 147, -450. / 147, 400. / 147, -225. / 147, 72. / 147, -10. / 147};

/// At or below this sine of the colatitude, Pencil drops the terms that divide by it.
constexpr double smallestSine = 1e-5;

} // namespace

template <class Real>
Curl<Real>::Curl(
  const CurlRules& rules, const Snapshot& snapshot, const View& view, const Components& vector)
  : rules_(rules)
  , snapshot_(snapshot)
  , view_(view)
  , vector_(vector)
  , stencil_(rules.reach, rules.isBidiagonal)
{
}

template <class Real>
void Curl<Real>::load(const Box& box)
{
  const Axis& radius = snapshot_.axes[0];
  Box computed = box;
  startsOnAxis_ = view_.physical == System::Cylindrical && box[0].begin == 0 && radius.at(0) == 0;
  if (startsOnAxis_)
  {
    computed[0].end = std::clamp<Index>(axisWeights.size() + 1, box[0].end, radius.points);
  }
  wanted_ = box[0];
  columns_ = computed[0];
  loaded_ = intersection(computed.grown(rules_.reach), snapshot_.withGhosts(rules_.reach));
  strides_ = {1, loaded_[0].size(), loaded_[0].size() * loaded_[1].size(), loaded_.volume()};
  values_.reserve(3 * loaded_.volume() * Index{sizeof(Real)});
  for (const WrappedBox& part : view_.wrap(loaded_, rules_.available))
  {
    vector_.read(
      part.source, valueTypeOf<Real>(), values_.data(), part.inSource(loaded_), scratch_);
  }

  work_.assign(RowCount * columns_.size(), 0);
  for (Index i = 0; i < columns_.size(); ++i)
  {
    const double r = radius.at(columns_.begin + i);
    work(InverseRadius)[i] = view_.physical == System::Cartesian || r == 0 ? 0 : 1 / r;
    work(Weights)[i] = varies(0) ? rules_.inverseSpacings[0][columns_.begin + i] : 0;
  }
}

template <class Real>
LocalValues<Real> Curl<Real>::row(Index j, Index k)
{
  startRow(j, k);
  // A Cartesian current is made from second derivatives alone.
  if (!rules_.isCurrent || view_.physical != System::Cartesian)
  {
    computeField(j, k);
  }
  if (rules_.isCurrent)
  {
    computeCurrent(j, k);
  }
  return {work(rules_.isCurrent ? Current : Field), wanted_.size(), columns_.size()};
}

template <class Real>
void Curl<Real>::startRow(Index j, Index k)
{
  start_ = values_.as<Real>() + loaded_.offsetOf(columns_.begin, j, k);
  if (view_.physical == System::Spherical)
  {
    const double colatitude = snapshot_.axes[1].at(j);
    const double sine = snapshot_.axes[1].points > 1 ? std::sin(colatitude) : 1;
    inverseSine_ = std::abs(sine) > smallestSine ? 1 / sine : 0;
    cotangent_ = std::cos(colatitude) * inverseSine_;
  }
  const Real* inverseRadius = work(InverseRadius);
  for (const std::size_t axis : {1, 2})
  {
    Real* weights = work(Weights + axis);
    const Real spacing = varies(axis) ? rules_.inverseSpacings[axis][axis == 1 ? j : k] : 0;
    if (view_.physical == System::Spherical || (view_.physical == System::Cylindrical && axis == 1))
    {
      const Real factor = axis == 2 ? spacing * inverseSine_ : spacing;
      std::transform(inverseRadius, inverseRadius + columns_.size(), weights,
        [factor](Real value) { return factor * value; });
    }
    else if (weights[0] != spacing)
    {
      std::fill_n(weights, columns_.size(), spacing);
    }
  }
}

template <class Real>
void Curl<Real>::addDerivative(Real* sum, Real sign, std::size_t component, std::size_t axis)
{
  if (varies(axis))
  {
    stencil_.addFirst(
      sum, sign, work(Weights + axis), stored(component), strides_[axis], columns_.size());
  }
}

template <class Real>
void Curl<Real>::computeField(Index j, Index k)
{
  const Frame::Vector imposed = rules_.imposedIsCartesian
    ? Frame(view_.physical, snapshot_.axes[1].at(j), snapshot_.axes[2].at(k))
        .toLocal(rules_.imposedField)
    : rules_.imposedField;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const std::size_t next = (axis + 1) % 3;
    const std::size_t last = (axis + 2) % 3;
    std::fill_n(work(Field + axis), columns_.size(), static_cast<Real>(imposed[axis]));
    addDerivative(work(Field + axis), 1, last, next);
    addDerivative(work(Field + axis), -1, next, last);
  }
  addCurvature(work(Field), stored(1), stored(2));
  extrapolateToAxis(work(Field + 2));
}

template <class Real>
void Curl<Real>::computeCurrent(Index j, Index k)
{
  const Index count = columns_.size();
  std::fill_n(work(Current), 3 * count, Real{0});
  // The gradient of the divergence, less the Laplacian.
  for (std::size_t component = 0; component < 3; ++component)
  {
    for (const std::size_t axis : {(component + 1) % 3, (component + 2) % 3})
    {
      Real* sum = work(Current + component);
      if (varies(axis))
      {
        stencil_.addSecond(sum, -1, work(Weights + axis), stored(component), strides_[axis], count);
      }
      if (varies(axis) && varies(component))
      {
        stencil_.addMixed(sum, 1, work(Weights + axis), work(Weights + component), stored(axis),
          strides_[axis], strides_[component], count);
      }
    }
  }
  if (view_.physical != System::Cartesian || isStretched(0) || isStretched(1) || isStretched(2))
  {
    std::fill_n(work(Gradient), 9 * count, Real{0});
    for (std::size_t element = 1; element < 9; ++element)
    {
      addDerivative(work(Gradient + element), 1, element / 3, element % 3);
    }
    addStretching(j, k);
    addCurvatureToCurrent();
  }
  extrapolateToAxis(work(Current + 2));
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const auto scale = static_cast<Real>(1 / rules_.mu0);
    const auto imposed = static_cast<Real>(rules_.imposedCurrent[axis]);
    Real* values = work(Current + axis);
    std::transform(
      values, values + count, values, [=](Real value) { return scale * value - imposed; });
  }
}

/// A second derivative along a stretched axis also has dx_tilde times the first. Along an angle,
/// Pencil leaves out one factor 1 / r of that term; here it is kept.
template <class Real>
void Curl<Real>::addStretching(Index j, Index k)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    for (Index i = 0; i < columns_.size() && isStretched(axis); ++i)
    {
      const Index index = std::array{columns_.begin + i, j, k}[axis];
      const auto factor = static_cast<Real>(rules_.stretching[axis][index] *
        work(Weights + axis)[i] / rules_.inverseSpacings[axis][index]);
      for (const std::size_t component : {(axis + 1) % 3, (axis + 2) % 3})
      {
        work(Current + component)[i] -= factor * work(Gradient + 3 * component + axis)[i];
      }
    }
  }
}

template <class Real>
void Curl<Real>::addCurvatureToCurrent()
{
  if (view_.physical == System::Cartesian)
  {
    return;
  }
  const Index count = columns_.size();
  const Real* inverseRadius = work(InverseRadius);
  const Real* gradient = work(Gradient);
  const Real* second = stored(1);
  const Real* third = stored(2);
  Real* current = work(Current);
  const bool isSpherical = view_.physical == System::Spherical;
  const Real cotangent = cotangent_;
  const Real thirdFactor = 1 + inverseSine_ * inverseSine_;
  for (Index i = 0; i < count; ++i)
  {
    const Real r1 = inverseRadius[i];
    // Numbered from 1, as Pencil's aij.
    const auto a = [&](Index component, Index axis)
    { return gradient[(3 * component + axis - 4) * count + i]; };
    current[i] += r1 * a(2, 2);
    current[count + i] += r1 * (r1 * second[i] - a(1, 2) - a(2, 1));
    if (isSpherical)
    {
      current[i] += r1 * a(3, 3);
      current[count + i] += r1 * cotangent * a(3, 3);
      current[2 * count + i] +=
        r1 * (r1 * thirdFactor * third[i] - a(1, 3) - a(3, 1) - cotangent * (a(2, 3) + a(3, 2)));
    }
  }
  addCurvature(current, work(Field + 1), work(Field + 2));
}

template <class Real>
void Curl<Real>::addCurvature(Real* curl, const Real* second, const Real* third)
{
  const Index count = columns_.size();
  const Real* inverseRadius = work(InverseRadius);
  const Real cotangent = cotangent_;
  for (Index i = 0; i < count && view_.physical != System::Cartesian; ++i)
  {
    curl[2 * count + i] += inverseRadius[i] * second[i];
  }
  for (Index i = 0; i < count && view_.physical == System::Spherical; ++i)
  {
    curl[i] += inverseRadius[i] * cotangent * third[i];
    curl[count + i] -= inverseRadius[i] * third[i];
  }
}

template <class Real>
void Curl<Real>::extrapolateToAxis(Real* alongZ) const
{
  if (startsOnAxis_)
  {
    double sum = 0;
    for (std::size_t i = 0; i < axisWeights.size(); ++i)
    {
      sum += axisWeights[i] * alongZ[std::min<Index>(i + 1, columns_.size() - 1)];
    }
    alongZ[0] = static_cast<Real>(sum);
  }
}

template class Curl<float>;
template class Curl<double>;

} // namespace simhdf::pencil
