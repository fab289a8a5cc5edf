/**
 * What one step's arrays make, given the user's options and selection: its blocks, the shape of
 * each, and the place of every stored and derived array. It reads no values.
 *
 *   const StepLayout layout(file, options, &selection);
 *   for (const Block* block : layout.shownBlocks()) { layout.check(*block, request); ... }
 */
#pragma once

#include "Readers/Common/DerivedArrays.h"
#include "Readers/H5cPartition/BlockGrouping.h"
#include "Readers/H5cPartition/BlockShape.h"
#include "Readers/H5cPartition/PartitionFile.h"

namespace simhdf::h5c
{

/// A stored or derived array of a block.
struct Member
{
  enum Origin : std::uint8_t
  {
    Stored,
    /// The mean of the stored faces of each cell.
    AtCells,
    Derived
  };

  Origin origin = Stored;
  /// For a derived array, its first input.
  const StoredArray* stored = nullptr;
  Fit fit;
  /// From the root of the file, and from the block down.
  std::string path;
  std::string nameInBlock;
  /// Whether the name from the block down stands for that array of every block.
  bool hasSharedName = false;
  /// A whole error message, if it cannot be shown.
  std::string fault;
  bool isOnByDefault = true;
  bool isSelected = false;
  /// It fits the block, but its path says that it is of another.
  bool isStray = false;
};

struct Block
{
  /// The group of its coordinates, which tells it from the others through a series.
  std::string key;
  std::string path;
  BlockShape shape;
  /// A whole error message, if its shape cannot be found.
  std::string fault;
  std::vector<Member> members;
  /// By their paths.
  DerivedArrays derived;
  bool isShown = false;
  /// The property Coordinates names those of another block.
  bool isRuledOut = false;

  std::string name() const { return path.empty() ? "root" : path; }
};

class StepLayout
{
public:
  /// A null `selection` selects all. Throws only if Coordinates names nothing in the file.
  StepLayout(PartitionFile file, const PartitionOptions& options, const Selection* selection);
  StepLayout(const StepLayout&) = delete;
  StepLayout& operator=(const StepLayout&) = delete;

  const PartitionFile& file() const { return file_; }
  const std::vector<Block>& blocks() const { return blocks_; }
  std::vector<const Block*> shownBlocks() const;
  /// The arrays that belong to no block: field data, and those that fit none or several.
  const Block& outside() const { return outside_; }

  /// Throws unless all selected members can be read, and warns of what may surprise the user.
  void check(const Block& block, const Request& request) const;

private:
  std::vector<Coordinates> usableCoordinates();
  bool isSelected(const std::string& path, const std::string& blockPath) const;
  void findShape(const ArrayGroup& group, const ArrayList& others, Block& block) const;
  BlockShape chooseCoordinates(const ArrayGroup& group, const ArrayList& evidence) const;
  ArrayList inputsOfSelected() const;
  void adoptOthers(Grouping& grouping);
  void addMembers(const ArrayList& arrays, Block& block) const;
  void addDerivedMembers(Block& block) const;
  void add(Member member, Block& block) const;
  void chooseShownBlocks(const Grouping& grouping);
  void warnOfPlacing(const Block& block, const Request& request) const;

  PartitionFile file_;
  const PartitionOptions& options_;
  const Selection* selection_;
  std::set<std::string> storedNames_;
  bool hasPartitionGroups_;
  std::vector<Block> blocks_;
  Block outside_;
  /// Why coordinates that the file seems to have are not used.
  std::string unusedCoordinates_;
};

} // namespace simhdf::h5c
