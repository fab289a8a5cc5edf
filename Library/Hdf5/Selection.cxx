#include "Library/Hdf5/Selection.h"

namespace simhdf::h5
{

Id select(const Place& place, const Slab& part, const Slab& whole)
{
  constexpr const char* failure = "cannot be selected from";
  std::vector<hsize_t> sizes;
  std::vector<hsize_t> starts;
  std::vector<hsize_t> counts;
  for (std::size_t axis = 0; axis < whole.size(); ++axis)
  {
    sizes.push_back(whole[axis].size());
    starts.push_back(part[axis].begin - whole[axis].begin);
    counts.push_back(part[axis].size());
  }
  Id space(
    call(place, failure, H5Screate_simple, static_cast<int>(sizes.size()), sizes.data(), nullptr));
  if (volume(part) == 0)
  {
    call(place, failure, H5Sselect_none, space.get());
  }
  else if (!whole.empty())
  {
    call(place, failure, H5Sselect_hyperslab, space.get(), H5S_SELECT_SET, starts.data(), nullptr,
      counts.data(), nullptr);
  }
  return space;
}

std::vector<hsize_t> cornerOf(const Slab& slab)
{
  std::vector<hsize_t> corner;
  for (const Range range : slab)
  {
    corner.push_back(range.begin);
  }
  return corner;
}

} // namespace simhdf::h5
