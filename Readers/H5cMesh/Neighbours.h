/**
 * What one piece of a mesh must know of the others: who owns the nodes that they share, which nodes
 * no cell uses, and which cells lie around it.
 *
 * The lowest piece that uses a node owns it. A node that no cell uses goes to the piece whose even
 * share of the nodes holds it.
 */
#pragma once

#include "Readers/H5cMesh/CellShare.h"

#include <memory>

namespace simhdf::h5c
{

class Neighbours
{
public:
  /// With a rank for each piece, the pieces ask each other, and every call is collective. A rank
  /// alone reads the other pieces' cells itself, one piece at a time.
  static std::unique_ptr<Neighbours> of(const CellShare& own, const Mesh& mesh,
    const StepRequest& step, const CoincidentNodes* coincident);

  virtual ~Neighbours() = default;

  /// Of this piece's nodes, those that another owns.
  const RowSet& ownedElsewhere() const { return ownedElsewhere_; }
  /// Of this piece's even share of the nodes, those that no cell uses.
  const RowSet& unused() const { return unused_; }

  /// The other pieces' cells that use any of `nodes`, in the order of the file.
  virtual CellList cellsTouching(const RowSet& nodes) const = 0;

protected:
  RowSet ownedElsewhere_;
  RowSet unused_;
};

} // namespace simhdf::h5c
