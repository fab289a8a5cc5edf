#include "Library/Api/Blocks.h"

#include "Library/Base/Limits.h"

#include <algorithm>
#include <cmath>

namespace simhdf::api
{
using vtkhdf::Block;
using vtkhdf::DataType;

namespace
{

Block gridBlock(const std::string& file, DataType type, const Extent& grid)
{
  const Box box = boxOf(grid);
  if (box.volume() < 2 || box.volume() > limits::valuesInDataset / 3 || !box.fitsExtent())
  {
    throw Error(file, "",
      text("cannot hold the grid ", toString(box), ": a grid has 2 to ",
        limits::valuesInDataset / 3, " points, and indices that fit 32 bits"));
  }
  Block block;
  block.type = type;
  block.grid = vtkhdf::Grid::of(box);
  return block;
}

template <std::size_t Size>
bool areFinite(const std::array<double, Size>& values)
{
  return std::all_of(
    values.begin(), values.end(), [](double value) { return std::isfinite(value); });
}

} // namespace

Box boxOf(const Extent& extent)
{
  constexpr Index farthest = Index{1} << 40;
  Box box;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    box[axis] = {std::clamp(extent[2 * axis], -farthest, farthest),
      std::clamp(extent[2 * axis + 1], -farthest, farthest) + 1};
  }
  return box;
}

Extent extentOf(const Box& box)
{
  return {box[0].begin, box[0].end - 1, box[1].begin, box[1].end - 1, box[2].begin, box[2].end - 1};
}

Block structuredBlock(const std::string& file, const Extent& grid)
{
  return gridBlock(file, DataType::StructuredGrid, grid);
}

Block imageBlock(const std::string& file, const Extent& grid, const ImageGeometry& geometry)
{
  if (!areFinite(geometry.origin) || !areFinite(geometry.spacing) || !areFinite(geometry.direction))
  {
    throw Error(file, "", "cannot hold an image whose origin, spacing or direction is not finite");
  }
  Block block = gridBlock(file, DataType::ImageData, grid);
  block.geometry = {geometry.origin, geometry.spacing, geometry.direction};
  return block;
}

Block rectilinearBlock(const std::string& file, const Extent& grid)
{
  Block block = structuredBlock(file, grid);
  block.type = block.grid.hasOnePointAxesLast() ? DataType::RectilinearGrid : block.type;
  return block;
}

Block unstructuredBlock()
{
  Block block;
  block.type = DataType::UnstructuredGrid;
  return block;
}

void nameBlock(const std::string& file, Block& block, std::vector<std::string> path)
{
  block.path = std::move(path);
  std::size_t length = 0;
  for (const std::string& name : block.path)
  {
    length = std::max(length, name.size());
  }
  // The path is one attribute, and HDF5's earliest format gives that less than 64 KiB.
  if (block.path.size() >= limits::groupNesting || length * block.path.size() > 60'000 ||
    !std::all_of(block.path.begin(), block.path.end(), isUsableName))
  {
    throw Error(file, "",
      text(block.describe().c_str(), " needs fewer than ", limits::groupNesting,
        " levels, and on each ", nameRule()));
  }
}

bool isUsableName(const std::string& name)
{
  return !name.empty() && name.size() <= limits::nameLength && name.find('\0') == std::string::npos;
}

std::string nameRule()
{
  return text("a name of 1 to ", limits::nameLength, " bytes, none of them zero");
}

} // namespace simhdf::api
