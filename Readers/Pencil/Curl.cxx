#include "Readers/Pencil/Curl.h"

#include <cmath>

namespace simhdf::pencil
{
namespace
{

/// Sixty times the derivative by index. A `stride` of 0, for an axis of one point, gives 0.
inline double difference(const double* value, Index stride)
{
  return 45 * (value[stride] - value[-stride]) - 9 * (value[2 * stride] - value[-2 * stride]) +
    (value[3 * stride] - value[-3 * stride]);
}

} // namespace

Curl::Curl(const h5::Group& root, const Snapshot& snapshot, const View& view,
  const std::array<Axis, 3>& axes, const std::vector<Component>& vector)
  : view_(view)
  , axes_(axes)
  , vector_(vector)
  , available_(snapshot.withGhosts(snapshot.ghosts))
  , reachable_(snapshot.withGhosts(reach))
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (available_[axis].begin - view.periods[axis] > reachable_[axis].begin)
    {
      vector.front().place().fail(text("has ", snapshot.ghosts, " ghost layers along ", "xyz"[axis],
        ", which is not known to be periodic; a sixth-order curl needs ", reach));
    }
    inverseSpacings_[axis] = axes[axis].inverseSpacings(root);
  }
}

std::array<std::vector<double>, 3> Curl::scaleFactors(Range columns, Index j) const
{
  const std::vector<double> ones(columns.size(), 1);
  std::array<std::vector<double>, 3> factors{ones, ones, ones};
  const double sinColatitude = std::sin(axes_[1].at(j));
  for (Index i = 0; i < columns.size() && view_.physical != System::Cartesian; ++i)
  {
    const double radius = axes_[0].at(columns.begin + i);
    factors[1][i] = radius;
    factors[2][i] = view_.physical == System::Spherical ? radius * sinColatitude : 1;
  }
  return factors;
}

void Curl::readScaled(const Box& box, double* components) const
{
  const Index volume = box.volume();
  for (const Image& image : view_.images(box, available_))
  {
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      vector_[axis].read(
        image.source, ValueType::Float64, components + axis * volume, image.inSource(box));
    }
  }
  for (Index j = box[1].begin; j < box[1].end && view_.physical != System::Cartesian; ++j)
  {
    const std::array<std::vector<double>, 3> factors = scaleFactors(box[0], j);
    for (Index k = box[2].begin; k < box[2].end; ++k)
    {
      for (std::size_t axis = 1; axis < 3; ++axis)
      {
        double* row = components + axis * volume + box.offsetOf(box[0].begin, j, k);
        std::transform(factors[axis].begin(), factors[axis].end(), row, row, std::multiplies<>());
      }
    }
  }
}

template <class Real>
void Curl::compute(const Box& box, Real* components, Buffer& scratch) const
{
  const Box wide = intersection(box.grown(reach), reachable_);
  const Index wideVolume = wide.volume();
  const Index volume = box.volume();
  scratch.reserve(3 * wideVolume * Index{sizeof(double)});
  readScaled(wide, scratch.as<double>());

  std::array<Index, 3> strides{1, wide[0].size(), wide[0].size() * wide[1].size()};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    strides[axis] = reachable_[axis].size() > 1 ? strides[axis] : 0;
  }
  const Index columns = box[0].size();
  std::vector<double> alongY(columns);
  std::vector<double> alongZ(columns);
  const std::array<const double*, 3> spacings{
    inverseSpacings_[0].data() + box[0].begin, alongY.data(), alongZ.data()};

  for (Index j = box[1].begin; j < box[1].end; ++j)
  {
    const std::array<std::vector<double>, 3> factors = scaleFactors(box[0], j);
    std::fill(alongY.begin(), alongY.end(), inverseSpacings_[1][j]);
    for (Index k = box[2].begin; k < box[2].end; ++k)
    {
      std::fill(alongZ.begin(), alongZ.end(), inverseSpacings_[2][k]);
      const double* row = scratch.as<double>() + wide.offsetOf(box[0].begin, j, k);
      for (std::size_t axis = 0; axis < 3; ++axis)
      {
        const std::size_t next = (axis + 1) % 3;
        const std::size_t last = (axis + 2) % 3;
        Real* result = components + axis * volume + box.offsetOf(box[0].begin, j, k);
#pragma omp simd
        for (Index i = 0; i < columns; ++i)
        {
          const double rotation =
            difference(row + last * wideVolume + i, strides[next]) * spacings[next][i] -
            difference(row + next * wideVolume + i, strides[last]) * spacings[last][i];
          result[i] = static_cast<Real>(rotation / (60 * factors[next][i] * factors[last][i]));
        }
      }
    }
  }
}

template void Curl::compute(const Box&, float*, Buffer&) const;
template void Curl::compute(const Box&, double*, Buffer&) const;

} // namespace simhdf::pencil
