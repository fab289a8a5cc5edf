/**
 * The pieces of a structured, rectilinear or image grid, in the terms of the library.
 *
 * Where pieces overlap, each point and cell is written once. Values stay in the input's memory.
 */
#pragma once

#include "Library/Api/Arguments.h"
#include "Writers/Pipeline/InputPieces.h"

namespace simhdf::pipeline
{

/// The simplest type that holds the pieces, unless a structured grid is asked for.
vtkhdf::Block defineGrid(const std::string& file, const Pieces& pieces, bool asStructured);

/// Adds the mesh and the point and cell arrays. `kept` gets what the shares point into. With
/// `keepsGhostLayers`, those that no piece owns stay flagged.
void addGrid(api::ShareList& shares, const vtkhdf::Block& block, const Pieces& pieces,
  bool keepsGhostLayers, const Request& request, std::vector<ArrayPointer>& kept);

} // namespace simhdf::pipeline
