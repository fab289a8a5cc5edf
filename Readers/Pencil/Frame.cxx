#include "Readers/Pencil/Frame.h"

#include <cmath>
#include <numeric>

namespace simhdf::pencil
{
namespace
{

template <int Components, class Real>
void interleave(LocalValues<Real> local, Real* tuples)
{
  for (Index i = 0; i < local.count; ++i)
  {
    for (Index component = 0; component < Components; ++component)
    {
      tuples[i * Components + component] = local.at(i, component);
    }
  }
}

} // namespace

Frame::Frame(System system, double y, double z)
  : turns_(system != System::Cartesian)
{
  if (system == System::Cartesian)
  {
    start_ = {0, y, z};
    return;
  }
  const double sinY = std::sin(y);
  const double cosY = std::cos(y);
  if (system == System::Cylindrical)
  {
    start_ = {0, 0, z};
    directions_ = {{{cosY, sinY, 0}, {-sinY, cosY, 0}, {0, 0, 1}}};
    return;
  }
  const double sinZ = std::sin(z);
  const double cosZ = std::cos(z);
  directions_ = {
    {{sinY * cosZ, sinY * sinZ, cosY}, {cosY * cosZ, cosY * sinZ, -sinY}, {-sinZ, cosZ, 0}}};
}

Frame::Vector Frame::toLocal(const Vector& cartesian) const
{
  Vector local{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    local[axis] =
      std::inner_product(cartesian.begin(), cartesian.end(), directions_[axis].begin(), 0.0);
  }
  return local;
}

template <class Real>
void Frame::toCartesian(int components, const LocalValues<Real>& local, Real* tuples) const
{
  if (!turns_)
  {
    const auto join = components == 6 ? interleave<6, Real> : interleave<9, Real>;
    (components == 3 ? interleave<3, Real> : join)(local, tuples);
    return;
  }
  if (components != 3)
  {
    turnTensors(components, local, tuples);
    return;
  }
  const auto [first, second, third] = directions_;
  for (Index i = 0; i < local.count; ++i)
  {
    const Vector vector{local.at(i, 0), local.at(i, 1), local.at(i, 2)};
    for (Index axis = 0; axis < 3; ++axis)
    {
      tuples[3 * i + axis] = static_cast<Real>(
        vector[0] * first[axis] + vector[1] * second[axis] + vector[2] * third[axis]);
    }
  }
}

template <class Real>
void Frame::turnTensors(int components, const LocalValues<Real>& local, Real* tuples) const
{
  // The component that holds each element of the matrix, row by row.
  using Positions = std::array<std::size_t, 9>;
  const Positions at =
    components == 6 ? Positions{0, 3, 5, 3, 1, 4, 5, 4, 2} : Positions{0, 1, 2, 3, 4, 5, 6, 7, 8};
  for (Index i = 0; i < local.count; ++i, tuples += components)
  {
    std::array<Vector, 3> turnedRows{};
    for (std::size_t element = 0; element < 9; ++element)
    {
      for (std::size_t column = 0; column < 3; ++column)
      {
        turnedRows[element / 3][column] +=
          local.at(i, at[element]) * directions_[element % 3][column];
      }
    }
    for (std::size_t element = 0; element < 9; ++element)
    {
      double sum = 0;
      for (std::size_t row = 0; row < 3; ++row)
      {
        sum += directions_[row][element / 3] * turnedRows[row][element % 3];
      }
      tuples[at[element]] = static_cast<Real>(sum);
    }
  }
}

template void Frame::toCartesian(int, const LocalValues<float>&, float*) const;
template void Frame::toCartesian(int, const LocalValues<double>&, double*) const;

} // namespace simhdf::pencil
