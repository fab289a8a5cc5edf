#include "Readers/Pencil/View.h"

namespace simhdf::pencil
{

View::View(const Snapshot& snapshot, const std::optional<Run>& run, const ViewOptions& options)
  : shown(options.system.value_or(run ? run->system : System::Cartesian))
  , physical(run && shown == System::Cartesian ? run->system : shown)
  , stored(snapshot.withGhosts(options.ghostZones ? snapshot.ghosts : 0))
  , points(stored)
  , trueCells(cellsOf(snapshot.interior, snapshot.interior))
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    // A shearing box's faces in x match only after a shift in y.
    const bool repeats = run && run->periodic[axis] && !(axis == 0 && snapshot.isSheared);
    periods[axis] = repeats ? snapshot.interior[axis].size() : 0;
  }
  const std::size_t azimuth = shown == System::Spherical ? 2 : 1;
  if (shown != System::Cartesian && snapshot.lacksOneStepOfCircle[azimuth] &&
    (!run || run->periodic[azimuth]))
  {
    periods[azimuth] = snapshot.interior[azimuth].size();
    if (options.closeSeam)
    {
      points[azimuth].end = std::max(points[azimuth].end, periods[azimuth] + 1);
      ++trueCells[azimuth].end;
    }
  }
}

std::vector<Image> View::images(const Box& wanted, const Box& available) const
{
  std::vector<Image> parts{{wanted, wanted}};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const Range have = available[axis];
    const Index period = periods[axis];
    const std::array<std::pair<Range, Index>, 3> shifts{{{have, 0},
      {{have.begin - period, have.begin}, period}, {{have.end, have.end + period}, -period}}};
    std::vector<Image> divided;
    for (const auto& [range, shift] : shifts)
    {
      for (Image part : parts)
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

} // namespace simhdf::pencil
