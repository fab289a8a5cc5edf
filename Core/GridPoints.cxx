#include "Core/GridPoints.h"

#include "Core/ArrayReading.h"
#include "Library/Base/Threads.h"
#include "Library/Hdf5/SlabReader.h"
#include "Library/System/Memory.h"

namespace simhdf
{
namespace
{

template <class Real>
void fillRows(Real* xyz, const Box& box, const std::vector<double>& distances,
  const std::function<PointRow(Index, Index)>& rowAt)
{
  const Index rowValues = 3 * box[0].size();
  constexpr Index blockValues = Index{1} << 20;
  parallelForBlocks(
    {0, box[1].size() * box[2].size()},
    [&](Range rows)
    {
      Real* next = xyz + rows.begin * rowValues;
      os::touchPages(next, rows.size() * rowValues * Index{sizeof(Real)});
      for (Index row = rows.begin; row < rows.end; ++row)
      {
        const auto [start, direction] =
          rowAt(box[1].begin + row % box[1].size(), box[2].begin + row / box[1].size());
        for (const double distance : distances)
        {
          for (std::size_t axis = 0; axis < 3; ++axis)
          {
            *next++ = static_cast<Real>(start[axis] + distance * direction[axis]);
          }
        }
      }
    },
    divideRoundingUp(blockValues, rowValues));
}

} // namespace

vtkSmartPointer<vtkPoints> pointsOf(vtkDataArray* coordinates)
{
  const ValueType type = valueTypeOf(coordinates).value();
  auto points = vtkSmartPointer<vtkPoints>::New();
  points->SetData(converted(coordinates, isFloat(type) ? type : ValueType::Float64));
  return points;
}

vtkSmartPointer<vtkPoints> pointsInRows(const h5::Place& source, ValueType type, const Box& box,
  const std::function<double(Index)>& distanceAt,
  const std::function<PointRow(Index, Index)>& rowAt)
{
  const ArrayPointer array = newArrayFor(source, type, box.volume(), 3);
  if (!box.empty())
  {
    std::vector<double> distances;
    for (Index i = box[0].begin; i < box[0].end; ++i)
    {
      distances.push_back(distanceAt(i));
    }
    withFloatType(
      type, [&](auto zero) { fillRows(valuesOf<decltype(zero)>(array), box, distances, rowAt); });
  }
  return pointsOf(array);
}

vtkSmartPointer<vtkPoints> pointsOfImage(const h5::Place& source, const Box& extent,
  const std::array<double, 3>& origin, const std::array<double, 3>& spacing,
  const std::array<double, 9>& direction)
{
  return pointsInRows(
    source, ValueType::Float64, extent,
    [&](Index i) { return static_cast<double>(i) * spacing[0]; },
    [&](Index j, Index k)
    {
      PointRow row{};
      for (std::size_t axis = 0; axis < 3; ++axis)
      {
        row.direction[axis] = direction[3 * axis];
        row.start[axis] = origin[axis] +
          direction[3 * axis + 1] * (static_cast<double>(j) * spacing[1]) +
          direction[3 * axis + 2] * (static_cast<double>(k) * spacing[2]);
      }
      return row;
    });
}

} // namespace simhdf
