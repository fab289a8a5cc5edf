/**
 * Finds the nodes of a mesh that have exactly the same coordinates. Of each such set, the first in
 * the file represents the others, so the result does not depend on the number of ranks.
 *
 * Each rank reads its share of the nodes and sends each to a rank that its coordinates decide.
 */
#pragma once

#include "Readers/H5cMesh/MeshFile.h"
#include "Readers/H5cMesh/NodeHomes.h"

namespace simhdf::h5c
{

struct Replacements
{
  RowSet nodes;
  /// One for each of `nodes`, in their order.
  std::vector<Index> representatives;
};

class CoincidentNodes
{
public:
  /// Collective.
  CoincidentNodes(const Mesh& mesh, const Ranks& ranks);

  /// Those in this rank's even share of the nodes that are replaced by an earlier one.
  const RowSet& replacedAtHome() const { return atHome_.nodes; }

  /// Which of `nodes` are replaced, and by which earlier node each is. Collective.
  Replacements replacementsFor(const RowSet& nodes) const;

private:
  NodeHomes homes_;
  Replacements atHome_;
};

} // namespace simhdf::h5c
