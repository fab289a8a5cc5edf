#include "Writers/Pipeline/GridAdapter.h"

#include "Core/GridPoints.h"
#include "Library/Api/Blocks.h"

#include <vtkDataSetAttributes.h>
#include <vtkPointSet.h>

#include <algorithm>
#include <cmath>

namespace simhdf::pipeline
{
using vtkhdf::DataType;

namespace
{

/// NaN where no piece reaches.
std::vector<double> joinedAxis(const Pieces& pieces, std::size_t axis)
{
  const Range whole = gridOf(pieces)[axis];
  std::vector<double> values(whole.size(), NAN);
  for (const InputPiece* piece : pieces)
  {
    std::copy(piece->axes[axis].begin(), piece->axes[axis].end(),
      values.begin() + (piece->extent[axis].begin - whole.begin));
  }
  return values;
}

bool haveCommonAxes(const Pieces& pieces)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const std::vector<double> values = joinedAxis(pieces, axis);
    const Index first = gridOf(pieces)[axis].begin;
    const auto agrees = [&](const InputPiece* piece)
    {
      return std::equal(piece->axes[axis].begin(), piece->axes[axis].end(),
        values.begin() + (piece->extent[axis].begin - first));
    };
    if (std::any_of(values.begin(), values.end(), [](double value) { return std::isnan(value); }) ||
      !std::all_of(pieces.begin(), pieces.end(), agrees))
    {
      return false;
    }
  }
  return true;
}

ArrayPointer coordinatesOf(const InputPiece& piece, ValueType type)
{
  const h5::Place input{"the input", ""};
  if (piece.type == DataType::ImageData)
  {
    const auto& [origin, spacing, direction] = piece.geometry;
    return pointsOfImage(input, piece.extent, origin, spacing, direction)->GetData();
  }
  if (piece.type == DataType::RectilinearGrid)
  {
    const auto at = [&](std::size_t axis, Index i)
    { return piece.axes[axis][i - piece.extent[axis].begin]; };
    const auto rowAt = [&](Index j, Index k) {
      return PointRow{{0, at(1, j), at(2, k)}, {1, 0, 0}};
    };
    return pointsInRows(
      input, type, piece.extent, [&](Index i) { return at(0, i); }, rowAt)
      ->GetData();
  }
  return converted(plainArray(vtkPointSet::SafeDownCast(piece.data)->GetPoints()->GetData()), type);
}

class GridShares
{
public:
  GridShares(api::ShareList& shares, const Pieces& pieces, std::vector<ArrayPointer>& kept)
    : shares_(shares)
    , pieces_(pieces)
    , kept_(kept)
    , grid_(gridOf(pieces))
  {
    for (const Kind kind : pointsAndCells)
    {
      Side& side = sides_[sideOf(kind)];
      for (const InputPiece* piece : pieces)
      {
        side.holdings.push_back(piece->holding(kind, grid_));
        side.core = boundingBox(side.core, side.holdings.back().core);
      }
      for (std::size_t i = 0; i < pieces.size(); ++i)
      {
        side.owned.push_back(
          pieces[i]->data != nullptr ? ownedBoxes(side.holdings, i) : std::vector<Box>());
      }
    }
  }

  void addAxes(ValueType type)
  {
    Axes axes{api::numberTypeOf(type), {}};
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const std::vector<double> values = joinedAxis(pieces_, axis);
      const ArrayPointer& array = kept_.emplace_back(newArray(type, grid_[axis].size()));
      convertValues(values.data(), ValueType::Float64, bytesOf(array), type, grid_[axis].size());
      axes.values[axis] = {bytesOf(array), grid_[axis].size()};
    }
    shares_.add(axes);
  }

  void addPoints(ValueType type)
  {
    add({Kind::Points, "", type, 3},
      [&](const InputPiece& piece, const Box&) { return coordinatesOf(piece, type); });
  }

  void addArrays(const Request& request)
  {
    std::vector<const ArrayReport*> reports;
    for (std::size_t i = 0; i < pieces_.size(); ++i)
    {
      for (const ArrayReport& array : pieces_[i]->arrays)
      {
        if (array.name != vtkhdf::ghostArray &&
          !sides_[sideOf(array.kind)].holdings[i].held.empty())
        {
          reports.push_back(&array);
        }
      }
    }
    for (const ArrayReport& array : mergeReports(reports, request))
    {
      add(array,
        [&](const InputPiece& piece, const Box& held)
        { return findValues(piece.data, array, held.volume()); });
    }
  }

  /// In one whole grid, a flag for a duplicate means something only outside all that pieces own.
  void addGhostFlags(Kind kind, bool keepsGhostLayers)
  {
    const Box whole = kind == Kind::CellData ? cellsOf(grid_, grid_) : grid_;
    const Box core = keepsGhostLayers ? sides_[sideOf(kind)].core : whole;
    const auto isBlanked = [&](const InputPiece* piece) { return piece->isBlanked[sideOf(kind)]; };
    if (core == whole && std::none_of(pieces_.begin(), pieces_.end(), isBlanked))
    {
      return;
    }
    add(ghostArrayOf(kind),
      [&](const InputPiece& piece, const Box& held)
      {
        const ArrayPointer given = findValues(piece.data, ghostArrayOf(kind), held.volume());
        ArrayPointer flags = newArray(ValueType::UInt8, held.volume());
        auto* values = valuesOf<std::uint8_t>(flags);
        std::fill_n(values, held.volume(), vtkDataSetAttributes::DUPLICATEPOINT);
        forEachRun(intersection(core, held).slab(), held.slab(), held.slab(),
          [&](Index start, Index, Index length) { std::fill_n(values + start, length, 0); });
        if (given != nullptr)
        {
          std::transform(values, values + held.volume(), valuesOf<std::uint8_t>(given), values,
            [hidden = hiddenFlagOf(kind)](std::uint8_t own, std::uint8_t flag)
            { return own | (flag & hidden); });
        }
        return flags;
      });
  }

private:
  /// The points or the cells of each piece.
  struct Side
  {
    std::vector<Holding> holdings;
    /// Only of this rank's pieces.
    std::vector<std::vector<Box>> owned;
    Box core;
  };

  void add(const ArrayReport& report,
    const std::function<ArrayPointer(const InputPiece&, const Box& held)>& valuesFor)
  {
    const Side& side = sides_[sideOf(report.kind)];
    GridArray array{report.kind, report.name, api::numberTypeOf(report.type.value()),
      report.components, {}, report.componentNames, report.attributes};
    for (std::size_t i = 0; i < pieces_.size(); ++i)
    {
      const Box& held = side.holdings[i].held;
      const ArrayPointer values =
        pieces_[i]->data != nullptr && !held.empty() ? valuesFor(*pieces_[i], held) : nullptr;
      if (values == nullptr)
      {
        continue;
      }
      kept_.push_back(values);
      for (const Box& box : side.owned[i])
      {
        array.blocks.push_back({bytesOf(values), api::extentOf(held), api::extentOf(box)});
      }
    }
    shares_.add(array);
  }

  api::ShareList& shares_;
  const Pieces& pieces_;
  std::vector<ArrayPointer>& kept_;
  Box grid_;
  std::array<Side, 2> sides_;
};

} // namespace

vtkhdf::Block defineGrid(const std::string& file, const Pieces& pieces, bool asStructured)
{
  const InputPiece& first = *pieces.front();
  const Extent grid = api::extentOf(gridOf(pieces));
  const bool areAlike = !asStructured &&
    std::all_of(pieces.begin(), pieces.end(),
      [&](const InputPiece* piece)
      { return piece->type == first.type && piece->geometry == first.geometry; });
  if (areAlike && first.type == DataType::ImageData)
  {
    const auto& [origin, spacing, direction] = first.geometry;
    return api::imageBlock(file, grid, {origin, spacing, direction});
  }
  return areAlike && first.type == DataType::RectilinearGrid && haveCommonAxes(pieces)
    ? api::rectilinearBlock(file, grid)
    : api::structuredBlock(file, grid);
}

void addGrid(api::ShareList& shares, const vtkhdf::Block& block, const Pieces& pieces,
  bool keepsGhostLayers, const Request& request, std::vector<ArrayPointer>& kept)
{
  const bool needsDoubles =
    std::any_of(pieces.begin(), pieces.end(), std::mem_fn(&InputPiece::needsDoubles));
  const ValueType type = needsDoubles ? ValueType::Float64 : ValueType::Float32;
  GridShares grid(shares, pieces, kept);
  if (block.type == DataType::RectilinearGrid)
  {
    grid.addAxes(type);
  }
  if (block.type == DataType::StructuredGrid)
  {
    grid.addPoints(type);
  }
  grid.addArrays(request);
  for (const Kind kind : pointsAndCells)
  {
    grid.addGhostFlags(kind, keepsGhostLayers);
  }
}

} // namespace simhdf::pipeline
