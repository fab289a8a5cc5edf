/**
 * Makes a whole step, on rank 0, of the arrays that were given for it, the static ones, and what it
 * keeps from the step before, and has the file take it.
 */
#pragma once

#include "Library/Write/StepStore.h"

namespace simhdf::writing
{

class StepComposer
{
public:
  StepComposer(
    OutputFile& file, Definitions& definitions, Timeline& timeline, const StepStore& store);

  /// Makes the block part of the next step even if nothing is given for it.
  void include(std::size_t block) { included_.insert(block); }

  void endStep();
  /// Adds the static arrays that were given since the last step to this session's steps.
  void endStaticArrays();

private:
  struct StaticArray
  {
    std::string tupleType;
    Values values;
  };

  /// The values of each of a block's arrays; nothing if the step lacks the block.
  using BlockStep = std::optional<std::vector<Values>>;

  std::vector<BlockStep> collectStep();
  std::vector<Values> keptValues(std::size_t block) const;
  void setValues(std::vector<Values>& ofBlock, Key key, const Values& values) const;
  void setStep(std::size_t step, std::size_t block, const BlockStep& values);
  void requireFit(Key key, const Values& values, std::size_t step) const;
  std::size_t spreadNewStaticArrays(std::optional<std::size_t> newStep);
  void rememberNewStaticArrays(std::map<ArrayId, StaticArray> arrays);
  std::map<ArrayId, StaticArray> newStaticArrays() const;

  OutputFile& file_;
  StepIndex& index_;
  Definitions& definitions_;
  Timeline& timeline_;
  const StepStore& store_;
  std::set<std::size_t> included_;
  std::map<ArrayId, StaticArray> staticArrays_;
  /// The arrays that steps of this session have given.
  std::set<std::pair<std::string, std::string>> ownArrays_;
  bool lastRecordsTime_ = true;
};

} // namespace simhdf::writing
