/**
 * One file, from opening to closing, as every rank sees it. Every method is collective.
 *
 *   Session session(ranks, path, settings);
 *   const std::size_t block = session.define([&] { return std::vector{imageBlock}; },
 * false).front(); session.beginStep(0.5, false); session.write([&] { return sharesOfThisRank; });
 *   session.endStep();
 *
 * Each call checks that all ranks are making the same one. A failure on any rank, also inside the
 * functions that are passed in, is the same error on all, and drops the unfinished step. Rank 0
 * alone has the Coordinator, and through it the file's metadata.
 */
#pragma once

#include "Library/Write/ChunkAssembler.h"
#include "Library/Write/Coordinator.h"
#include "Library/Write/Samples.h"

namespace simhdf::writing
{

class Session
{
public:
  Session(const Ranks& ranks, std::string path, Settings settings);

  const std::string& name() const { return name_; }
  int rank() const { return ranks_.rank(); }
  /// Only rank 0 has one.
  Coordinator* coordinator() const { return coordinator_.get(); }

  /// Gives each block's number. A block can be defined again, as it was.
  std::vector<std::size_t> define(
    const std::function<std::vector<vtkhdf::Block>()>& makeBlocks, bool isComposite);
  /// Not collective. Throws if there is no such block.
  const vtkhdf::Block& block(std::size_t number) const;
  Index orderOfNextBlock() const { return static_cast<Index>(blocks_.size()); }

  void beginStep(double time, bool isPosition);
  void write(const std::function<std::vector<Share>()>& makeShares);
  void endStep();
  void commit();
  void flush();
  void close();

private:
  void call(
    const std::function<std::string()>& prepare, const std::function<void(const Ranks&)>& work);
  [[noreturn]] void explainDisagreement(const std::string& description) const;
  void abandon() noexcept;
  void writeShares(const Ranks& ranks, std::vector<Share>& shares);
  void carryOut(const Ranks& ranks, const Orders& orders, const std::vector<Share>& shares);
  void end(const char* description, Ending ending);

  Ranks ranks_;
  std::string name_;
  Settings settings_;
  std::unique_ptr<Coordinator> coordinator_;
  std::vector<vtkhdf::Block> blocks_;
  std::map<std::vector<std::string>, std::size_t> numbers_;
  Transport transport_;
  ChunkAssembler assembler_;
  /// Nothing if the file had steps, or there is no spare core to make use of them.
  std::optional<Samples> samples_;
  std::vector<LateFingerprint> lateFingerprints_;
  bool isClosed_ = false;
};

} // namespace simhdf::writing
