#include "Library/Fortran/FortranArray.h"

#include <simhdf/simhdf.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace simhdf::fortran
{
namespace
{

struct Kind
{
  CFI_type_t code;
  int type;
  const char* name;
};

constexpr std::array<Kind, 5> kindsKnown{{{CFI_type_float, SIMHDF_FLOAT32, "real32"},
  {CFI_type_double, SIMHDF_FLOAT64, "real64"}, {CFI_type_int32_t, SIMHDF_INT32, "int32"},
  {CFI_type_int64_t, SIMHDF_INT64, "int64"}, {CFI_type_int8_t, SIMHDF_INT8, "int8"}}};

/// The first and the end of each of Kinds, in the list above.
constexpr std::array<std::pair<int, int>, 5> kindsAllowed{{{0, 2}, {0, 4}, {0, 5}, {2, 4}, {4, 5}}};

bool hasGaps(const CFI_cdesc_t& descriptor)
{
  auto run = static_cast<CFI_index_t>(descriptor.elem_len);
  for (int axis = 0; axis < descriptor.rank; run *= descriptor.dim[axis++].extent)
  {
    if (descriptor.dim[axis].extent > 1 && descriptor.dim[axis].sm != run)
    {
      return true;
    }
  }
  return false;
}

char* gather(const CFI_cdesc_t& descriptor, int axis, const char* source, char* target)
{
  if (axis < 0)
  {
    return std::copy_n(source, descriptor.elem_len, target);
  }
  for (CFI_index_t i = 0; i < descriptor.dim[axis].extent; ++i)
  {
    target = gather(descriptor, axis - 1, source + i * descriptor.dim[axis].sm, target);
  }
  return target;
}

} // namespace

void require(bool holds, const std::string& cause)
{
  if (!holds)
  {
    throw Misuse(cause);
  }
}

FortranArray::FortranArray(const CFI_cdesc_t& descriptor, std::string name, Kinds kinds)
  : name_(std::move(name))
  , valueSize_(descriptor.elem_len)
  , first_(static_cast<const char*>(descriptor.base_addr))
{
  const auto [begin, end] = kindsAllowed.at(static_cast<std::size_t>(kinds));
  std::string allowed;
  type_ = -1;
  for (int i = begin; i < end; ++i)
  {
    allowed += std::string(i == begin ? "" : i + 1 == end ? " or " : ", ") + kindsKnown[i].name;
    type_ = kindsKnown[i].code == descriptor.type ? kindsKnown[i].type : type_;
  }
  require(type_ >= 0, name_ + " has the wrong type or kind: it must be " + allowed);
  for (int axis = 0; axis < descriptor.rank; ++axis)
  {
    extents_.push_back(std::max<std::int64_t>(descriptor.dim[axis].extent, 0));
  }
  if (size() > 0 && hasGaps(descriptor))
  {
    copy_.resize(size() * valueSize_);
    gather(descriptor, descriptor.rank - 1, first_, copy_.data());
  }
}

std::int64_t FortranArray::size() const
{
  return std::accumulate(extents_.begin(), extents_.end(), std::int64_t{1}, std::multiplies<>());
}

void FortranArray::keepCopy()
{
  if (copy_.empty())
  {
    copy_.assign(first_, first_ + size() * valueSize_);
  }
}

std::vector<double> FortranArray::reals(std::int64_t count) const
{
  require(size() == count,
    name_ + " has " + std::to_string(size()) + " elements, not " + std::to_string(count));
  if (type_ == SIMHDF_FLOAT32)
  {
    return {static_cast<const float*>(values()), static_cast<const float*>(values()) + count};
  }
  return {static_cast<const double*>(values()), static_cast<const double*>(values()) + count};
}

void FortranArray::requireRank(int least, int most) const
{
  require(least <= rank() && rank() <= most,
    name_ + " has rank " + std::to_string(rank()) + ", not " + std::to_string(least) +
      (most > least ? " to " + std::to_string(most) : ""));
}

std::string textOf(const CFI_cdesc_t* characters)
{
  if (characters->elem_len == 0)
  {
    return "";
  }
  const std::string padded(static_cast<const char*>(characters->base_addr), characters->elem_len);
  return padded.substr(0, padded.find_last_not_of(' ') + 1);
}

std::string kindName(int type)
{
  return std::find_if(
    kindsKnown.begin(), kindsKnown.end(), [&](const Kind& kind) { return kind.type == type; })
    ->name;
}

} // namespace simhdf::fortran
