/**
 * Brings the datasets into the form that VTK's own reader needs for the steps in the index.
 *
 * In a file of one step that reader ignores all tables, so each array's values must be its
 * dataset's first. With several steps it reads every array and block in each, so those that a step
 * lacks are pointed at unwritten values, which read as NaN or 0.
 */
#pragma once

#include "Library/Write/OutputFile.h"

namespace simhdf::writing
{

/// `changed` are the steps whose blocks and arrays may have changed.
void arrangeForStockReader(OutputFile& file, Range changed);

/// The first free rows of the mesh arrays at `keys`, as far apart as their type needs them. Those
/// in `unwritten` are to stay so.
std::map<std::string, Index> alignedFreeRows(
  OutputFile& file, const std::vector<Key>& keys, const std::set<Key>& unwritten);

} // namespace simhdf::writing
