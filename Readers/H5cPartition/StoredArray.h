/**
 * A partition group or a plain dataset, as far as it is known without reading its values.
 */
#pragma once

#include "Library/Base/Slab.h"

#include <algorithm>
#include <tuple>

namespace simhdf::h5c
{

struct StoredArray
{
  /// As users see it: the path without its first slash.
  std::string name;
  std::string path;
  /// A whole error message if it cannot be read, which is an error only while it is selected.
  std::string fault;
  /// The fault is no damage: it holds text, or something else that is not a number.
  bool isOfOtherType = false;

  Shape shape;
  std::string type;
  bool isComplex = false;
  /// In lower case; empty if there is none.
  std::string attributeType;
  std::string units;

  /// Its shape is (1), but it is no scalar: the step has one particle.
  bool isSingleRow = false;

  bool isPartitioned = false;
  bool hasOneRowPerRank = false;
  /// The writer ranks that have any rows, and the fewest that one of them has.
  Index filledRanks = 0;
  Index fewestRows = 0;
  /// For coordinates: how far apart the planes are where two writer ranks meet, and within a rank.
  double gapBetweenRanks = 0;
  double stepWithinRanks = 0;

  /// The file that it lies in, if that is not the step's.
  std::string borrowedFrom;

  bool isBorrowed() const { return !borrowedFrom.empty(); }
  bool isSound() const { return fault.empty(); }
  bool isScalar() const
  {
    return !isPartitioned && !isSingleRow && shape.size() <= 1 && volume(shape) == 1;
  }
  /// Whether it may belong to points or cells, and is not plainly a value of the file or the ranks.
  bool isBulk() const
  {
    return isSound() && !isScalar() && !(hasOneRowPerRank && shape.size() == 1);
  }

  /// Whether its first axis could be the components of a vector, as that of Fortran's u(i, j, k,
  /// 3).
  bool mayHaveComponentsFirst() const
  {
    return isSound() && !isPartitioned && !isComplex &&
      Range{2, 5}.contains(static_cast<Index>(shape.size())) && Range{2, 4}.contains(shape.front());
  }

  auto members()
  {
    return std::tie(name, path, fault, isOfOtherType, shape, type, isComplex, attributeType, units,
      isSingleRow, isPartitioned, hasOneRowPerRank, filledRanks, fewestRows, gapBetweenRanks,
      stepWithinRanks, borrowedFrom);
  }
};

using ArrayList = std::vector<const StoredArray*>;

/// "a/b" for "a/b/c", and "" for a name at the root.
inline std::string parentOf(const std::string& name)
{
  const std::size_t slash = name.rfind('/');
  return slash == std::string::npos ? "" : name.substr(0, slash);
}

inline std::string lastPartOf(const std::string& name)
{
  return name.substr(name.rfind('/') + 1);
}

/// Whether `name` is `group`, or lies below it.
inline bool liesIn(const std::string& name, const std::string& group)
{
  return group.empty() || name == group || name.rfind(group + '/', 0) == 0;
}

/// Whether the last parts of two names differ only in their digits, as those of blocks do.
inline bool areNamedAlike(const std::string& a, const std::string& b)
{
  const auto withoutDigits = [](std::string name)
  {
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    return name.erase(std::remove_if(name.begin(), name.end(), isDigit) - name.begin());
  };
  return withoutDigits(lastPartOf(a)) == withoutDigits(lastPartOf(b));
}

inline bool isUsualComponentCount(Index count)
{
  return count == 1 || count == 3 || count == 6 || count == 9;
}

inline bool startsWith(const Shape& shape, const Shape& start)
{
  return shape.size() >= start.size() && std::equal(start.begin(), start.end(), shape.begin());
}

} // namespace simhdf::h5c
