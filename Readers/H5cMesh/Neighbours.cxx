#include "Readers/H5cMesh/Neighbours.h"

#include "Readers/H5cMesh/NodeHomes.h"

namespace simhdf::h5c
{
namespace
{

class NeighbourRanks : public Neighbours
{
public:
  NeighbourRanks(const CellShare& own, const Mesh& mesh, const Ranks& ranks)
    : own_(own)
    , homes_(ranks, mesh.nodeCount())
    , users_(homes_.send(own.nodes()))
  {
    RowSet taken;
    Ranks::Mail<RowSet> takenBefore;
    for (const auto& [user, nodes] : users_)
    {
      takenBefore[user] = intersection(nodes, taken);
      taken = unite(taken, nodes);
    }
    unused_ = difference(RowSet(homes_.mine()), taken);
    for (const auto& [home, nodes] : ranks.exchange(std::move(takenBefore)))
    {
      appendRuns(ownedElsewhere_, nodes);
    }
  }

  CellList cellsTouching(const RowSet& nodes) const override
  {
    const Ranks& ranks = homes_.ranks();
    std::map<int, RowSet> wantedBy;
    for (const auto& [home, questions] : ranks.exchange(forwarded(homes_.send(nodes))))
    {
      for (const Question& question : questions)
      {
        appendRuns(wantedBy[question.asker], question.nodes);
      }
    }
    Ranks::Mail<CellList> answers;
    for (const auto& [asker, wanted] : wantedBy)
    {
      answers[asker] = own_.touching(wanted);
    }
    CellList cells;
    for (const auto& [owner, part] : ranks.exchange(std::move(answers)))
    {
      cells.append(part);
    }
    return cells;
  }

private:
  struct Question
  {
    int asker = 0;
    RowSet nodes;

    auto members() { return std::tie(asker, nodes); }
  };

  /// Mail is read by rank, and each home rank answers for later nodes than the one before.
  static void appendRuns(RowSet& set, const RowSet& later)
  {
    for (const Range run : later.runs())
    {
      set.append(run);
    }
  }

  /// Passes each question on to the other ranks that use its nodes.
  Ranks::Mail<std::vector<Question>> forwarded(const Ranks::Mail<RowSet>& asked) const
  {
    Ranks::Mail<std::vector<Question>> mail;
    for (const auto& [asker, nodes] : asked)
    {
      for (const auto& [user, used] : users_)
      {
        if (RowSet common = user == asker ? RowSet() : intersection(nodes, used); !common.empty())
        {
          mail[user].push_back({asker, std::move(common)});
        }
      }
    }
    return mail;
  }

  const CellShare& own_;
  NodeHomes homes_;
  /// For each rank, the nodes that it uses among those that this rank is the home of.
  Ranks::Mail<RowSet> users_;
};

class NeighboursInFile : public Neighbours
{
public:
  NeighboursInFile(
    const CellShare& own, const Mesh& mesh, Piece piece, const CoincidentNodes* coincident)
    : mesh_(mesh)
    , piece_(piece)
    , coincident_(coincident)
  {
    unused_ = difference(RowSet(piece.shareOf(mesh.nodeCount())), own.nodes());
    forEachOther(
      [&](int index, const CellShare& other)
      {
        unused_ = difference(unused_, other.nodes());
        if (index < piece.index)
        {
          ownedElsewhere_ = unite(ownedElsewhere_, intersection(own.nodes(), other.nodes()));
        }
      });
  }

  CellList cellsTouching(const RowSet& nodes) const override
  {
    CellList cells;
    forEachOther([&](int, const CellShare& other) { cells.append(other.touching(nodes)); });
    return cells;
  }

private:
  void forEachOther(const std::function<void(int index, const CellShare& other)>& visit) const
  {
    for (int index = 0; index < piece_.count; ++index)
    {
      if (index != piece_.index)
      {
        CellShare other(mesh_, Piece{index, piece_.count}.shareOf(mesh_.cellCount()), true);
        if (coincident_ != nullptr)
        {
          other.merge(*coincident_);
        }
        visit(index, other);
      }
    }
  }

  const Mesh& mesh_;
  Piece piece_;
  const CoincidentNodes* coincident_;
};

} // namespace

std::unique_ptr<Neighbours> Neighbours::of(const CellShare& own, const Mesh& mesh,
  const StepRequest& step, const CoincidentNodes* coincident)
{
  if (step.ranks.size() == step.piece.count)
  {
    return std::make_unique<NeighbourRanks>(own, mesh, step.ranks);
  }
  return std::make_unique<NeighboursInFile>(own, mesh, step.piece, coincident);
}

} // namespace simhdf::h5c
