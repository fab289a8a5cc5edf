/**
 * The small text files that describe a run.
 */
#pragma once

#include "Library/Base/Range.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace simhdf::pencil
{

struct TextFile
{
  std::string path;
  std::string content;

  /// Throws if the file cannot be read, or is larger than the limit.
  static TextFile read(const std::string& path);

  /// The words of each line that has any. They point into `content`.
  std::vector<std::vector<std::string_view>> lines() const;
};

/// A line without its blanks.
std::string joinedWords(const std::vector<std::string_view>& words);

/// Nothing unless all of `word` is an integer.
std::optional<Index> integerIn(std::string_view word);

/// The number that follows `prefix` in a name such as VAR12 or proc3, if that is the whole name.
std::optional<Index> numberAfter(std::string_view prefix, std::string_view name);

} // namespace simhdf::pencil
