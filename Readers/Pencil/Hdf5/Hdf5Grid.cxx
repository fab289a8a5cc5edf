#include "Readers/Pencil/Hdf5/Hdf5Grid.h"

namespace simhdf::pencil
{
namespace
{

std::vector<double> valuesAlongAxis(const h5::Dataset& values, Index points)
{
  const Index extra = values.size() - points;
  if (values.shape().size() != 1 || extra < 0 || extra % 2 != 0)
  {
    values.fail(text("has the shape ", toString(values.shape()), ", which is not ", points,
      " points with a ghost zone at both ends"));
  }
  return values.numbers();
}

void readAxis(const h5::Group& grid, const std::string& letter, Axis& axis)
{
  const h5::Dataset coordinates = grid.dataset(letter);
  axis.coordinates = valuesAlongAxis(coordinates, axis.points);
  axis.type = coordinates.type() == ValueType::Float32 ? ValueType::Float32 : ValueType::Float64;
  const auto metric = [&](const char* suffix)
  {
    const std::optional<h5::Dataset> values = grid.findDataset("d" + letter + suffix);
    return values ? interiorOf(valuesAlongAxis(*values, axis.points), axis.points)
                  : std::vector<double>();
  };
  axis.inverseSpacings = metric("_1");
  axis.stretching = metric("_tilde");
  const std::optional<h5::Dataset> corner = grid.findDataset("O" + letter);
  if (const std::optional<h5::Dataset> length = grid.findDataset("L" + letter); corner && length)
  {
    axis.sides = {corner->number(), corner->number() + length->number()};
  }
}

} // namespace

GridSizes sizesIn(const h5::Group& settings)
{
  const auto read = [&](const std::string& name)
  {
    const h5::Dataset setting = settings.dataset(name);
    const Index value = setting.integer();
    if (value < (name == "nghost" ? 0 : 1) || value > INT32_MAX)
    {
      setting.fail(text("is ", value, ", which is not the size of a grid"));
    }
    return value;
  };
  const GridSizes sizes{Box::ofSize(read("nx"), read("ny"), read("nz")), read("nghost")};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const std::string name{'m', "xyz"[axis]};
    const Index expected = sizes.interior[axis].size() + 2 * sizes.ghosts;
    if (settings.has(name) && read(name) != expected)
    {
      settings.placeOf(name).fail(
        text("is ", read(name), ", but the interior and nghost make ", expected));
    }
  }
  return sizes;
}

Axes axesIn(const std::optional<h5::Group>& grid, const Box& interior)
{
  Axes axes;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    axes[axis].points = interior[axis].size();
    if (grid)
    {
      readAxis(*grid, {"xyz"[axis]}, axes[axis]);
    }
  }
  return axes;
}

bool hasSoundGrid(const h5::Group& root)
{
  if (!root.has("grid") || !root.has("settings"))
  {
    return false;
  }
  const GridSizes sizes = sizesIn(root.group("settings"));
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const std::vector<double> along = root.dataset(text("grid/", "xyz"[axis])).numbers();
    if (static_cast<Index>(along.size()) != sizes.interior[axis].size() + 2 * sizes.ghosts ||
      !std::is_sorted(along.begin(), along.end()))
    {
      return false;
    }
  }
  return true;
}

} // namespace simhdf::pencil
