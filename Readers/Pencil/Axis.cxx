#include "Readers/Pencil/Axis.h"

#include <cmath>

namespace simhdf::pencil
{

double Axis::at(Index index) const
{
  if (coordinates.empty())
  {
    return static_cast<double>(index);
  }
  const auto last = static_cast<Index>(coordinates.size()) - 1;
  const Index stored = index + (last + 1 - points) / 2;
  const Index nearest = std::clamp<Index>(stored, 0, last);
  if (stored == nearest || last == 0)
  {
    return coordinates[nearest];
  }
  const Index upper = std::max<Index>(nearest, 1);
  return coordinates[nearest] +
    static_cast<double>(stored - nearest) * (coordinates[upper] - coordinates[upper - 1]);
}

double Axis::meanSpacing() const
{
  return points > 1 ? (at(points - 1) - at(0)) / static_cast<double>(points - 1) : 0;
}

bool Axis::isEven() const
{
  return coordinates.empty() || areEvenlySpaced(interiorOf(coordinates, points), type);
}

bool Axis::lacksOneStepOfCircle() const
{
  if (coordinates.empty() || points < 2)
  {
    return false;
  }
  const double step = (at(1) - at(0) + at(points - 1) - at(points - 2)) / 2;
  const double gap = 2 * M_PI - (at(points - 1) - at(0));
  // The tolerance is wide, because users type 6.2832 for the length of the box.
  return std::abs(gap - step) < step / 4;
}

double Axis::lowerFace(Index index, bool isCentred) const
{
  const double midway = (at(index - 1) + at(index)) / 2;
  if (index != 0 && index != points)
  {
    return midway;
  }
  // The sides are exact on a stretched or downsampled axis too. They do not move with
  // lshift_origin, which leaves one of them a whole step from the points, or behind them.
  if (sides)
  {
    const double below = (at(0) - sides->front()) / (at(1) - at(0));
    const double above = (sides->back() - at(points - 1)) / (at(points - 1) - at(points - 2));
    if (std::min(below, above) > -0.01 && std::max(below, above) < 0.99)
    {
      return index == 0 ? sides->front() : sides->back();
    }
  }
  return isCentred ? midway : at(index == 0 ? 0 : points - 1);
}

void addSidesOfBox(Axes& axes, const Parameters& parameters)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const std::optional<double> corner = parameters.number("", "xyz0", axis);
    const std::optional<double> length = parameters.number("", "lxyz", axis);
    if (!axes[axis].sides && corner && length)
    {
      axes[axis].sides = {*corner, *corner + *length};
    }
  }
}

bool areEvenlySpaced(const std::vector<double>& values, ValueType stored)
{
  if (values.size() < 2)
  {
    return true;
  }
  const double spacing = (values.back() - values.front()) / static_cast<double>(values.size() - 1);
  const double largest = std::max(std::abs(values.front()), std::abs(values.back()));
  const double rounding = stored == ValueType::Float32 ? 1e-6 * largest : 0;
  const double tolerance = std::max(rounding, 1e-5 * std::abs(spacing));
  for (std::size_t i = 0; i < values.size(); ++i)
  {
    if (!(std::abs(values[i] - values.front() - static_cast<double>(i) * spacing) <= tolerance))
    {
      return false;
    }
  }
  return spacing != 0;
}

std::vector<double> interiorOf(const std::vector<double>& values, Index points)
{
  const Index ghosts = (static_cast<Index>(values.size()) - points) / 2;
  return {values.begin() + ghosts, values.end() - ghosts};
}

} // namespace simhdf::pencil
