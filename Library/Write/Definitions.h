/**
 * The blocks that the caller has defined, by the numbers that its arrays name, and their places in
 * the file, which may have had them before.
 */
#pragma once

#include "Library/Write/OutputFile.h"

namespace simhdf::writing
{

class Definitions
{
public:
  explicit Definitions(OutputFile& file)
    : file_(file)
  {
  }

  /// These throw if the file, or an earlier definition, has it otherwise.
  void setComposite(bool isComposite);
  void define(std::size_t number, const vtkhdf::Block& block);
  /// For a file that has been read again.
  void requireAllToFit();

  bool isOneDataset() const { return isComposite_ == false; }
  const vtkhdf::Block& operator[](std::size_t number) const { return blocks_.at(number); }

  /// The block's position in the index, if it is there.
  std::optional<std::size_t> find(std::size_t number) const;
  /// Adds it to the index if it is not.
  std::size_t positionOf(std::size_t number);

private:
  void requireToFit(const vtkhdf::Block& block);
  void requireSame(const vtkhdf::Block& known, const vtkhdf::Block& block) const;

  OutputFile& file_;
  std::optional<bool> isComposite_;
  std::map<std::size_t, vtkhdf::Block> blocks_;
};

} // namespace simhdf::writing
