#include "Readers/Vtkhdf/StoredGrid.h"

#include "Core/ArrayReading.h"
#include "Core/GridPoints.h"
#include "Readers/Common/Attributes.h"

#include <vtkImageData.h>
#include <vtkStructuredGrid.h>

namespace simhdf::vtkhdf
{
namespace
{

h5::SlabReader readerOf(const h5::Group& file, const Block& block, const char* name)
{
  return h5::SlabReader(file.dataset(text(rootGroup, '/', block.pathOf(*block.findMesh(name)))));
}

StridedSlab slabOf(const Grid& grid, const Array& array, const StridedBox& box, std::size_t step)
{
  // The rule that orders a box's axes as the dataset's also orders the strides.
  Box strides = grid.extent;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    strides[axis].end = strides[axis].begin + box.stride[axis];
  }
  StridedSlab slab{grid.slabOf(array.form, box.bounds, array.entries[step].offset),
    shapeOf(grid.slabOf(array.form, strides, 0))};
  if (array.form.hasComponentAxis)
  {
    slab.stride.back() = 1;
  }
  return slab;
}

ReadPoints pointsIn(const h5::Group& file, const Block& block, std::size_t step)
{
  return [&block, step, reader = readerOf(file, block, mesh::points)](const Box& box)
  {
    const Array& points = *block.findMesh(mesh::points);
    return readArray(reader, block.grid.slabOf(points.form, box, points.entries[step].offset), 3);
  };
}

GridAxes storedAxes(const h5::Group& file, const Block& block, std::size_t step)
{
  GridAxes axes;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (block.type == DataType::ImageData)
    {
      axes[axis] = AxisCoordinates(block.geometry.origin[axis], block.geometry.spacing[axis]);
      continue;
    }
    const h5::SlabReader reader = readerOf(file, block, mesh::axes[axis]);
    const Entry& entry = block.findMesh(mesh::axes[axis])->entries[step];
    const Slab rows = rowsOf(reader.dataset().shape(), {entry.offset, entry.offset + entry.tuples});
    std::vector<double> values(entry.tuples);
    reader.readAs(ValueType::Float64, rows, values.data(), rows);
    axes[axis] = {std::move(values), reader.type(), block.grid.extent[axis].begin};
  }
  return axes;
}

bool isTurned(const Block& block)
{
  return block.geometry.direction != Geometry().direction;
}

void place(const StoredBlock& stored, const GridPiece& piece, vtkDataSet* output)
{
  const Block& block = stored.block;
  const StepRequest& step = stored.step;
  const h5::Group& file = step.file.root();
  auto* image = vtkImageData::SafeDownCast(output);
  auto* structured = vtkStructuredGrid::SafeDownCast(output);
  if (block.type == DataType::ImageData && image != nullptr)
  {
    placeImage(piece, placementOf(block), image);
  }
  else if (isTurned(block) && structured != nullptr)
  {
    const auto [origin, spacing, direction] = piece.window().placementFor(placementOf(block));
    structured->SetPoints(step.fromFile<vtkSmartPointer<vtkPoints>>("points of " + block.storedName,
      [&, &o = origin, &s = spacing, &d = direction]
      { return pointsOfImage(file.place(), piece.points(), o, s, d); }));
  }
  else if (block.type != DataType::StructuredGrid)
  {
    placeGrid(step, piece, storedAxes(file, block, step.position), output);
  }
  else if (structured == nullptr)
  {
    placeGrid(
      step, piece, axesAlongEdges(block.grid.extent, pointsIn(file, block, step.position)), output);
  }
  else
  {
    const Array& points = *block.findMesh(mesh::points);
    structured->SetPoints(
      stored.cached<vtkSmartPointer<vtkPoints>>(points, toString(piece.pointsInFile()),
        [&]
        {
          return pointsOf(readStridedArray(h5::SlabReader(stored.datasetOf(points)),
            slabOf(block.grid, points, piece.pointsInFile(), step.position), 3));
        }));
  }
}

} // namespace

ImagePlacement placementOf(const Block& image)
{
  return {image.geometry.origin, image.geometry.spacing, image.geometry.direction};
}

void readGrid(const StoredBlock& stored, const Piece& piece, vtkDataSet* output)
{
  const Grid& grid = stored.block.grid;
  const GridPiece own(grid.extent, stored.step, piece, stored.block.storedName);
  place(stored, own, output);
  stored.addArrays(
    [&](const Array& array)
    {
      const bool isOnCells = array.location() == Location::Cell;
      return slabOf(
        grid, array, isOnCells ? own.cellsInFile() : own.pointsInFile(), stored.step.position);
    },
    output);
  own.finish(stored.step, output);
}

void addMeshes(SimplestGridType& simplest, const h5::Group& file, const Block& block)
{
  std::set<std::vector<Index>> seen;
  for (std::size_t step = 0; step < block.presence.size(); ++step)
  {
    std::vector<Index> offsets;
    for (const Array& array : block.arrays)
    {
      offsets.push_back(array.location() == Location::Mesh ? array.entries[step].offset : 0);
    }
    if (simplest.dataType() == VTK_STRUCTURED_GRID || !seen.insert(offsets).second)
    {
      continue;
    }
    simplest.add(block.type == DataType::StructuredGrid
        ? findStraightAxes(block.grid.extent, pointsIn(file, block, step))
        : isTurned(block) ? std::nullopt
                          : std::optional(storedAxes(file, block, step)));
  }
}

} // namespace simhdf::vtkhdf
