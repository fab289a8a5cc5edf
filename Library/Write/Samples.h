/**
 * Tells from a few of an array's values that the file cannot have it yet.
 *
 * Such an array is stored whatever its fingerprint is, so a spare core can take that meanwhile.
 * Each rank keeps its own samples, of every share that it has given since the file was empty.
 */
#pragma once

#include "Library/Write/Share.h"

#include <map>
#include <unordered_set>

namespace simhdf::writing
{

class Samples
{
public:
  /// Takes note of the share. False if it is small, or may have been given before.
  bool isCertainlyNew(const Share& share);

private:
  struct History
  {
    std::uint64_t boxes = 0;
    /// Samples of other boxes say nothing of a grid's values.
    bool boxesHaveChanged = false;
    std::unordered_set<std::uint64_t> samples = {};
  };

  std::map<ArrayId, History> histories_;
};

} // namespace simhdf::writing
