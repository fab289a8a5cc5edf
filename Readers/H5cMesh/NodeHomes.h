/**
 * Each node has a home: the rank whose even share of the nodes holds it. The home answers for the
 * node, so no rank needs to know the whole mesh.
 */
#pragma once

#include "Library/Base/Ranks.h"
#include "Library/Base/RowSet.h"

namespace simhdf::h5c
{

class NodeHomes
{
public:
  NodeHomes(Ranks ranks, Index nodeCount)
    : ranks_(std::move(ranks))
    , nodeCount_(nodeCount)
  {
  }

  const Ranks& ranks() const { return ranks_; }
  Range of(int rank) const { return share({0, nodeCount_}, rank, ranks_.size()); }
  Range mine() const { return of(ranks_.rank()); }

  /// Sends each of `nodes` to its home, and gives what the ranks have sent here. Collective.
  Ranks::Mail<RowSet> send(const RowSet& nodes) const
  {
    Ranks::Mail<RowSet> mail;
    for (int rank = 0; rank < ranks_.size(); ++rank)
    {
      if (nodes.overlaps(of(rank)))
      {
        mail[rank] = nodes.within(of(rank));
      }
    }
    return ranks_.exchange(std::move(mail));
  }

private:
  Ranks ranks_;
  Index nodeCount_;
};

} // namespace simhdf::h5c
