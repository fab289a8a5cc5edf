/**
 * An array of any kind and rank, as Fortran passes it to C.
 */
#pragma once

#include <ISO_Fortran_binding.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace simhdf::fortran
{

/// A fault of the calling program, which ends it.
class Misuse : public std::runtime_error
{
public:
  using std::runtime_error::runtime_error;
};

/// Throws a Misuse unless `holds`.
void require(bool holds, const std::string& cause);

/// The kinds that an argument may have. Integers are int32 and int64.
enum class Kinds : std::uint8_t
{
  Reals,
  RealsAndIntegers,
  WithInt8,
  Integers,
  Int8
};

class FortranArray
{
public:
  /// `name` is the argument's, for messages.
  FortranArray(const CFI_cdesc_t& descriptor, std::string name, Kinds kinds);
  FortranArray(FortranArray&&) = default;
  FortranArray& operator=(FortranArray&&) = default;

  /// One of simhdf.h's.
  int type() const { return type_; }
  int rank() const { return static_cast<int>(extents_.size()); }
  std::int64_t extent(int axis) const { return extents_[axis]; }
  std::int64_t size() const;
  /// In Fortran's order, without gaps. Only an array that has gaps is copied.
  const void* values() const { return copy_.empty() ? first_ : copy_.data(); }
  /// For values that are needed after the call has returned.
  void keepCopy();

  std::vector<double> reals(std::int64_t count) const;
  void requireRank(int least, int most) const;

private:
  std::string name_;
  int type_ = 0;
  std::size_t valueSize_;
  std::vector<std::int64_t> extents_;
  const char* first_;
  std::vector<char> copy_;
};

/// Without its trailing blanks.
std::string textOf(const CFI_cdesc_t* characters);

/// `real64`, `int32` and so on.
std::string kindName(int type);

} // namespace simhdf::fortran
