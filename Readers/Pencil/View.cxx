#include "Readers/Pencil/View.h"

namespace simhdf::pencil
{

View::View(const Snapshot& snapshot, const Run& run, const ViewOptions& options)
  : shown(options.system.value_or(run.geometry.value_or(Geometry()).system))
  , turnedFrom(options.localBasis ? System::Cartesian : shown)
  , physical(run.geometry && shown == System::Cartesian ? run.geometry->system : shown)
  , asCells(options.asCells)
  , stored(snapshot.withGhosts(options.ghostZones ? snapshot.ghosts : 0))
  , points(stored)
  , truePoints(snapshot.interior)
  , trueCells(asCells ? snapshot.interior : cellsOf(snapshot.interior, snapshot.interior))
{
  const Geometry geometry = run.geometry.value_or(Geometry());
  // A shearing box's faces in x match only after a shift in y.
  const bool isSheared = snapshot.shearOffset || run.parameters.hasPhysics("lshear");
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const Index size = snapshot.interior[axis].size();
    periods[axis] = geometry.periodic[axis] && !(axis == 0 && isSheared) ? size : 0;
    isCentred[axis] = geometry.periodic[axis] || (axis == 1 && geometry.crossesPoles);
    // An axis of one point stays flat.
    if (asCells && size > 1)
    {
      ++points[axis].end;
      ++truePoints[axis].end;
    }
  }
  const std::size_t azimuth = shown == System::Spherical ? 2 : 1;
  if (shown != System::Cartesian && snapshot.axes[azimuth].lacksOneStepOfCircle() &&
    (!run.geometry || geometry.periodic[azimuth]))
  {
    periods[azimuth] = snapshot.interior[azimuth].size();
    isCentred[azimuth] = true;
    if (asCells || options.closeSeam)
    {
      closedAxis = azimuth;
      points[azimuth].end = std::max(points[azimuth].end, periods[azimuth] + 1);
      trueCells[azimuth].end = periods[azimuth];
    }
  }
}

std::vector<WrappedBox> View::wrap(const Box& wanted, const Box& available) const
{
  std::vector<WrappedBox> parts{{wanted, wanted}};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const Range have = available[axis];
    const Index period = periods[axis];
    const std::array<std::pair<Range, Index>, 3> shifts{{{have, 0},
      {{have.begin - period, have.begin}, period}, {{have.end, have.end + period}, -period}}};
    std::vector<WrappedBox> divided;
    for (const auto& [range, shift] : shifts)
    {
      for (WrappedBox part : parts)
      {
        part.target[axis] = intersection(wanted[axis], range);
        part.source[axis] = part.target[axis].shifted(shift);
        if (!part.target.empty())
        {
          divided.push_back(part);
        }
      }
    }
    parts = std::move(divided);
  }
  return parts;
}

std::vector<double> View::pointsAlong(std::size_t axis, const Snapshot& snapshot) const
{
  const Axis& along = snapshot.axes[axis];
  std::vector<double> values;
  for (Index i = points[axis].begin; i < points[axis].end; ++i)
  {
    // The plane that closes a circle lies exactly on the first, whatever the user typed for 2 pi.
    const Index index = closedAxis == axis && i == periods[axis] ? 0 : i;
    values.push_back(
      asCells && along.points > 1 ? along.lowerFace(index, isCentred[axis]) : along.at(index));
  }
  return values;
}

} // namespace simhdf::pencil
