/**
 * A file's contents as the writer keeps them in memory, with what it takes to find a time, a block,
 * an array or a set of values in them. It does no I/O.
 */
#pragma once

#include "Library/Vtkhdf/Contents.h"

#include <map>

namespace simhdf::writing
{

/// An array's position among the blocks and their arrays. It holds until `dropUnused`.
struct Key
{
  std::size_t block = 0;
  std::size_t array = 0;

  bool operator<(const Key& other) const
  {
    return std::tie(block, array) < std::tie(other.block, other.array);
  }
};

class StepIndex
{
public:
  /// Of a file that is yet to be written.
  StepIndex();
  explicit StepIndex(vtkhdf::Contents contents);

  vtkhdf::Contents& contents() { return contents_; }
  const vtkhdf::Contents& contents() const { return contents_; }
  vtkhdf::Block& block(std::size_t number) { return contents_.blocks[number]; }
  vtkhdf::Array& operator[](Key key) { return block(key.block).arrays[key.array]; }
  std::vector<Key> keysOf(std::size_t block) const;

  /// A lone step without a time counts as time 0.
  const std::vector<double>& times() const { return contents_.times; }
  /// The step whose time is the same but for rounding.
  std::optional<std::size_t> stepAt(double time) const;
  /// How many steps are earlier than `time`.
  std::size_t stepsBefore(double time) const;

  /// The new step lacks all blocks and arrays. Gives its position.
  std::size_t insertStep(double time);
  void dropStepsFrom(std::size_t first);
  /// Forgets the blocks and arrays that no step has.
  void dropUnused();
  /// Changes with any value of the step, but not with the place at which it is stored.
  std::uint64_t hashOfStep(std::size_t step) const;

  std::optional<std::size_t> findBlock(const std::vector<std::string>& path) const;
  /// A block whose path leads through `path`, or lies on the way to it.
  const vtkhdf::Block* findBlockInTheWay(const std::vector<std::string>& path) const;
  /// These two find it a stored name, and make it absent from all steps so far.
  std::size_t add(vtkhdf::Block block);
  Key add(std::size_t block, vtkhdf::Array array);

  /// Several if the array has changed its type.
  std::vector<Key> find(
    std::size_t block, vtkhdf::Location location, const std::string& name) const;

  /// Where the file has those values of the array. The digest of zeros finds its blank ones: an
  /// absent entry that points at any has `tuples`, of which a grid's whole snapshot counts as one.
  std::optional<vtkhdf::Entry> entryWith(Key key, const vtkhdf::Digest& digest) const;
  void remember(Key key, const vtkhdf::Entry& entry);
  /// For an array whose new dataset has only `entry`, which all steps then get.
  void forgetValues(Key key, const vtkhdf::Entry& entry = {});

private:
  void rebuild();

  vtkhdf::Contents contents_;
  std::map<std::vector<std::string>, std::size_t> blocks_;
  std::set<std::string> blockNames_;
  std::multimap<std::tuple<std::size_t, vtkhdf::Location, std::string>, Key> arrays_;
  std::map<Key, std::map<vtkhdf::Digest, vtkhdf::Entry>> values_;
};

} // namespace simhdf::writing
