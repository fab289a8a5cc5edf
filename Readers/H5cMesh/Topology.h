/**
 * The cell types that a mesh's `topology_type` can name. They are XDMF's, with nodes in VTK's
 * order.
 */
#pragma once

#include "Library/Base/Range.h"

#include <string>

namespace simhdf::h5c
{

struct Topology
{
  const char* name;
  const char* alias;
  int cellType;
  Index nodes;
  /// Whether `nodes` is only the least number.
  bool takesMoreNodes = false;

  bool takes(Index nodeCount) const
  {
    return nodeCount == nodes || (takesMoreNodes && nodeCount > nodes);
  }
};

/// In any letter case. Null for an unknown name.
const Topology* findTopology(const std::string& name);

} // namespace simhdf::h5c
