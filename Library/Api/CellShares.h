/**
 * The datasets that make up the cells of an unstructured grid, as one rank's shares.
 *
 * They are stored or reused together. Ids and offsets count within a part, which VTK's reader
 * limits to 32 bits anyway, so they are stored in 32 bits however they are given.
 */
#pragma once

#include "Library/Vtkhdf/CellChecks.h"
#include "Library/Write/Share.h"

namespace simhdf::api
{

/// `place` is for the errors of checking the parts, which happens only if they are to be stored.
std::vector<writing::Share> sharesOfCells(
  std::size_t block, const std::vector<vtkhdf::PartCells>& parts, const h5::Place& place);

} // namespace simhdf::api
