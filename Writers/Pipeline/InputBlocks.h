/**
 * Decides which of the input's pieces make up which of the file's blocks.
 *
 * The pieces of a leaf are one block, unless they are grids that do not fit together. A composite
 * whose leaves are all pieces of one grid is that grid.
 */
#pragma once

#include "Writers/Pipeline/InputPieces.h"

namespace simhdf::pipeline
{

struct InputBlock
{
  /// Empty if the file is this one dataset.
  std::vector<std::string> path;
  /// Its place among the input's leaves.
  Index order = 0;
  /// Those that have points. None for an empty unstructured grid.
  Pieces pieces = {};
  /// With the empty ones, which may still have field arrays.
  Pieces allPieces = {};

  bool isGrid() const { return !pieces.empty() && pieces.front()->isGrid(); }
};

/// What the writer, or the steps that the file has, leave open.
enum class Shaping : std::uint8_t
{
  Any,
  OneGrid,
  OneMesh,
  Blocks
};

struct InputBlocks
{
  bool isComposite = false;
  /// None, and no composite either, for a step that has nothing that the file could hold.
  std::vector<InputBlock> blocks;
};

/// Collective. The result points into `pieces`.
InputBlocks blocksOf(const Ranks& ranks, const std::vector<InputPiece>& pieces,
  bool inputIsComposite, Shaping shaping);

} // namespace simhdf::pipeline
