/**
 * Decides, on rank 0, where the arrays of the step under way go, and which of them the file has
 * already.
 *
 *   auto placements = store.place({&array}, digestIfComplete);    // nothing if the file has it
 *   ... the ranks fill the snapshot ...
 *   store.record(array.id(), digest);
 *
 * StepComposer then makes a step of them. Neither knows a type of dataset: all that is in
 * vtkhdf::Schema.
 */
#pragma once

#include "Library/Write/Definitions.h"
#include "Library/Write/Share.h"
#include "Library/Write/Timeline.h"

namespace simhdf::writing
{

/// All ranks' shares of one array in one call.
struct GivenArray : Declaration
{
  /// For the layouts Boxes and Rows. Rows follow one another from 0.
  std::vector<Claim> claims = {};
  /// For the layout Whole.
  Bytes values = {};
  bool isNeeded = false;

  Index tuples() const;
};

/// An array's values in one step.
struct Values
{
  vtkhdf::Entry entry;
  /// As in vtkhdf::Schema::partSizes: the mesh that they are for.
  std::vector<Index> partSizes = {};
};

struct PlacedArray
{
  Key key;
  Values values;
  bool isStatic = false;
  /// False if the file had the values.
  bool isStored = false;
};

class StepStore
{
public:
  StepStore(OutputFile& file, Definitions& definitions, const Timeline& timeline);

  /// Whether the step has the block's whole mesh so far, if only from an earlier step.
  bool hasMesh(std::size_t block) const;

  /// Finds the place for arrays that are stored or reused together, and writes those of the layout
  /// Whole. Gives a placement for each one that the ranks must now write.
  std::vector<std::optional<Placement>> place(
    const std::vector<const GivenArray*>& arrays, const std::optional<vtkhdf::Digest>& digest);
  /// For more boxes of a static array, which so far has the values `earlier`. Its finished `tiles`
  /// are not written again.
  Placement placeAgain(
    const GivenArray& given, const vtkhdf::Digest& earlier, const std::vector<Box>& tiles);
  /// Comes before the step ends, for every array that was needed.
  void record(const ArrayId& id, const vtkhdf::Digest& digest);

  const std::map<ArrayId, PlacedArray>& placed() const { return placed_; }
  void forgetStep() noexcept { placed_.clear(); }

private:
  std::optional<Key> keyOf(const GivenArray& given);
  void startAfresh(Key key, const vtkhdf::Array& given);
  std::optional<vtkhdf::Entry> fixedMesh(Key key) const;
  std::optional<vtkhdf::Entry> reusable(Key key, const vtkhdf::Digest& digest) const;
  bool reuse(
    const std::vector<const GivenArray*>& arrays, const std::optional<vtkhdf::Digest>& digest);
  std::vector<std::optional<Placement>> storeRows(const std::vector<const GivenArray*>& arrays);

  OutputFile& file_;
  StepIndex& index_;
  Definitions& definitions_;
  const Timeline& timeline_;
  std::map<ArrayId, PlacedArray> placed_;
};

} // namespace simhdf::writing
