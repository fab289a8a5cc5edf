#include "Writers/Pipeline/InputBlocks.h"

#include "Library/Base/DisjointBoxes.h"
#include "Library/Write/Fingerprint.h"

#include <vtkDataSet.h>

#include <algorithm>
#include <cmath>

namespace simhdf::pipeline
{
namespace
{

/// What one rank finds out about pieces that may be one grid.
struct Finding
{
  std::string misfit;
  /// Over the values that two pieces share, one adds their digest and the other takes it off.
  std::uint64_t balance = 0;

  auto members() { return std::tie(misfit, balance); }
};

std::uint64_t digestOfShared(const InputPiece& piece, const InputPiece& other, const Box& grid)
{
  std::uint64_t sum = 0;
  for (const ArrayReport& array : piece.arrays)
  {
    const Holding own = piece.holding(array.kind, grid);
    const Box shared = intersection(own.core, other.holding(array.kind, grid).core);
    if (shared.empty() || !array.type || array.name == vtkhdf::ghostArray)
    {
      continue;
    }
    const ArrayPointer values = findValues(piece.data, array, own.held.volume());
    writing::Share share;
    share.array.form.components = array.components;
    share.sources = {{bytesOf(values), own.held, shared, *array.type}};
    sum += writing::scrambled(writing::Fingerprint::of(share, grid, 0, true).digest()[0] +
      std::hash<std::string>()(array.describe()));
  }
  return sum;
}

Finding examine(const Pieces& pieces)
{
  const auto distance = [](const std::array<double, 3>& a, const std::array<double, 3>& b)
  { return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]); };
  const Box grid = gridOf(pieces);
  Finding finding;
  for (const InputPiece* piece : pieces)
  {
    const Box core = piece->holding(Kind::PointData, grid).core;
    for (const InputPiece* other : piece->data != nullptr ? pieces : Pieces())
    {
      if (other == piece || intersection(core, other->extent).empty())
      {
        continue;
      }
      for (const auto& [index, position] : other->corners)
      {
        if (core.contains(index) &&
          distance(piece->pointAt(index), position) >
            1e-6 * (distance(position, {}) + piece->data->GetLength()))
        {
          return {"two of them have the point " + toString(index) + " in different places"};
        }
      }
      // The pieces of one leaf may differ on the plane between them, as after a filter that had no
      // ghost cells.
      if (piece->position != other->position ||
        !intersection(
          piece->holding(Kind::CellData, grid).core, other->holding(Kind::CellData, grid).core)
           .empty())
      {
        finding.balance += (piece < other ? 1 : -1) * digestOfShared(*piece, *other, grid);
      }
    }
  }
  return finding;
}

/// For each list of pieces, why they are not one grid; empty if they are. Collective.
std::vector<std::string> findMisfits(const Ranks& ranks, const std::vector<Pieces>& candidates)
{
  std::vector<std::string> misfits(candidates.size());
  if (std::all_of(
        candidates.begin(), candidates.end(), [](const Pieces& one) { return one.size() < 2; }))
  {
    return misfits;
  }
  std::vector<Finding> mine(candidates.size());
  std::transform(candidates.begin(), candidates.end(), mine.begin(), examine);
  const std::vector<std::vector<Finding>> ofRanks = ranks.gather(mine);
  for (std::size_t i = 0; i < candidates.size(); ++i)
  {
    std::uint64_t balance = 0;
    for (const std::vector<Finding>& findings : ofRanks)
    {
      misfits[i] = misfits[i].empty() ? findings[i].misfit : misfits[i];
      balance += findings[i].balance;
    }
    if (misfits[i].empty() && balance != 0)
    {
      misfits[i] = "two of them have different values at the same points or cells";
    }
  }
  return ranks.broadcast(std::move(misfits));
}

/// Whether they have the same arrays, and each of the grid's cells exactly once.
bool tileOneGrid(const Pieces& pieces)
{
  const auto namesOf = [](const InputPiece* piece)
  {
    std::set<std::tuple<Kind, std::string, std::optional<ValueType>, int>> names;
    for (const ArrayReport& array : piece->arrays)
    {
      if (array.name != vtkhdf::ghostArray)
      {
        names.emplace(array.kind, array.name, array.type, array.components);
      }
    }
    return names;
  };
  const Box grid = gridOf(pieces);
  DisjointBoxes cells(cellsOf(grid, grid));
  Index covered = 0;
  for (const InputPiece* piece : pieces)
  {
    const Box core = piece->holding(Kind::CellData, grid).core;
    if (core.empty() || cells.add(core) || namesOf(piece) != namesOf(pieces.front()))
    {
      return false;
    }
    covered += core.volume();
  }
  return covered == cellsOf(grid, grid).volume();
}

bool areAllGrids(const Pieces& pieces)
{
  return std::all_of(pieces.begin(), pieces.end(), std::mem_fn(&InputPiece::isGrid));
}

bool areAllMeshes(const Pieces& pieces)
{
  return std::none_of(pieces.begin(), pieces.end(), std::mem_fn(&InputPiece::isGrid));
}

void add(InputBlock& block, const InputPiece& piece)
{
  // A rank without any of a block need not know its name.
  if (block.allPieces.empty() || (block.pieces.empty() && piece.points > 0))
  {
    block.path = piece.path;
  }
  block.allPieces.push_back(&piece);
  if (piece.points > 0)
  {
    block.pieces.push_back(&piece);
  }
}

std::vector<InputBlock> leavesOf(const std::vector<InputPiece>& pieces)
{
  std::map<std::vector<unsigned>, InputBlock> byPosition;
  for (const InputPiece& piece : pieces)
  {
    add(byPosition[piece.position], piece);
  }
  std::vector<InputBlock> leaves;
  for (auto& [position, leaf] : byPosition)
  {
    leaf.order = static_cast<Index>(leaves.size());
    leaves.push_back(std::move(leaf));
  }
  return leaves;
}

bool holdsEmptyMesh(const InputBlock& leaf)
{
  return std::any_of(leaf.allPieces.begin(), leaf.allPieces.end(),
    [](const InputPiece* piece) { return piece->type == vtkhdf::DataType::UnstructuredGrid; });
}

/// Nothing if the leaves are not one grid, and need not be.
std::optional<InputBlocks> asOneGrid(const Ranks& ranks, const std::vector<InputPiece>& pieces,
  const std::vector<InputBlock>& leaves, bool isComposite, bool mustBe)
{
  InputBlock whole;
  for (const InputPiece& piece : pieces)
  {
    add(whole, piece);
  }
  whole.path.clear();
  if (mustBe && !areAllGrids(whole.pieces))
  {
    throw Error(
      "the input holds a mesh, a surface or particles, but only a structured, rectilinear "
      "or image grid can be written here; Save Data to a new file takes any dataset");
  }
  if (mustBe && whole.pieces.empty())
  {
    return InputBlocks();
  }
  // An empty leaf may be a block that is yet to come.
  const auto isGrid = [](const InputBlock& leaf)
  { return leaf.isGrid() && areAllGrids(leaf.pieces); };
  if (!mustBe &&
    (leaves.empty() || !std::all_of(leaves.begin(), leaves.end(), isGrid) ||
      (leaves.size() > 1 && !tileOneGrid(whole.pieces))))
  {
    return std::nullopt;
  }
  const std::string misfit = isComposite ? findMisfits(ranks, {whole.pieces}).front() : "";
  if (mustBe && !misfit.empty())
  {
    throw Error(
      "the blocks of the input are not pieces of one grid, which is all that this file can "
      "hold: " +
      misfit + "; Extract Block picks one, and Save Data to a new file takes all");
  }
  return misfit.empty() ? std::optional(InputBlocks{false, {whole}}) : std::nullopt;
}

} // namespace

InputBlocks blocksOf(
  const Ranks& ranks, const std::vector<InputPiece>& pieces, bool inputIsComposite, Shaping shaping)
{
  const std::vector<InputBlock> leaves = leavesOf(pieces);
  if (shaping == Shaping::Any || shaping == Shaping::OneGrid)
  {
    if (auto grid = asOneGrid(ranks, pieces, leaves, inputIsComposite, shaping == Shaping::OneGrid))
    {
      return std::move(*grid);
    }
  }

  std::vector<Pieces> grids;
  grids.reserve(leaves.size());
  for (const InputBlock& leaf : leaves)
  {
    grids.push_back(inputIsComposite && areAllGrids(leaf.pieces) ? leaf.pieces : Pieces());
  }
  const std::vector<std::string> misfits = findMisfits(ranks, grids);
  InputBlocks result{leaves.empty() || !leaves.front().path.empty(), {}};
  for (const InputBlock& leaf : leaves)
  {
    if (misfits[leaf.order].empty() && (areAllGrids(leaf.pieces) || areAllMeshes(leaf.pieces)))
    {
      if (!leaf.pieces.empty() || holdsEmptyMesh(leaf) || shaping == Shaping::OneMesh)
      {
        result.blocks.push_back(leaf);
      }
      continue;
    }
    result.isComposite = true;
    for (std::size_t i = 0; i < leaf.pieces.size(); ++i)
    {
      const Pieces one{leaf.pieces[i]};
      result.blocks.emplace_back(InputBlock{leaf.path, leaf.order, one, one})
        .path.push_back(text("Piece", i));
    }
  }
  return result;
}

} // namespace simhdf::pipeline
