#include "Readers/Pencil/Axis.h"

#include <cmath>

namespace simhdf::pencil
{

Axis::Axis(const std::optional<h5::Group>& grid, std::size_t axis, Index interiorPoints)
  : grid_(grid)
  , name_(1, "xyz"[axis])
  , points_(interiorPoints)
  , coordinates_{0, 1}
{
  if (grid)
  {
    const h5::Dataset values = grid->dataset(name_);
    ghosts_ = ghostsIn(values);
    type_ = values.type() == ValueType::Float32 ? ValueType::Float32 : ValueType::Float64;
    coordinates_ = values.numbers();
  }
}

Index Axis::ghostsIn(const h5::Dataset& values) const
{
  const Index extra = values.size() - points_;
  if (values.shape().size() != 1 || extra < 0 || extra % 2 != 0)
  {
    values.fail(text("has the shape ", toString(values.shape()), ", which is not ", points_,
      " points with a ghost zone at both ends"));
  }
  return extra / 2;
}

double Axis::at(Index index) const
{
  const auto last = static_cast<Index>(coordinates_.size()) - 1;
  const Index nearest = std::clamp<Index>(index + ghosts_, 0, last);
  const Index beyond = index + ghosts_ - nearest;
  if (beyond == 0 || last == 0)
  {
    return coordinates_[nearest];
  }
  const Index upper = std::max<Index>(nearest, 1);
  return coordinates_[nearest] +
    static_cast<double>(beyond) * (coordinates_[upper] - coordinates_[upper - 1]);
}

std::vector<double> Axis::inverseSpacings(const h5::Group& root) const
{
  const std::string name = "d" + name_ + "_1";
  if (!grid_ || !grid_->has(name))
  {
    root.placeOf("grid/" + name).fail("is missing, and a curl needs it");
  }
  const h5::Dataset values = grid_->dataset(name);
  const Index ghosts = ghostsIn(values);
  const std::vector<double> all = values.numbers();
  return {all.begin() + ghosts, all.end() - ghosts};
}

bool Axis::lacksOneStepOfCircle() const
{
  if (!grid_ || points_ < 2)
  {
    return false;
  }
  const double step = (at(1) - at(0) + at(points_ - 1) - at(points_ - 2)) / 2;
  const double gap = 2 * M_PI - (at(points_ - 1) - at(0));
  // Users type 6.2832 for the length of the box.
  return std::abs(gap - step) < step / 4;
}

} // namespace simhdf::pencil
